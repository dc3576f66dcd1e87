"""Speed, side by side. Run `make bench` on an idle machine; docs/speed.md explains each line."""
