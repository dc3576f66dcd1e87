import pytest

from mwplib import InputError
from mwplib.models.hardware import choose


@pytest.mark.parametrize(("asked", "gpu", "used"), [("auto", "A", "gpu"), ("auto", None, "cpu"), ("cpu", "A", "cpu")])
def test_a_gpu_is_used_where_there_is_one(asked, gpu, used):
    assert choose(asked, gpu).device == used


@pytest.mark.parametrize(("asked", "cause"), [("gpu", "sees none"), ("cuda", "use auto, cpu or gpu")])
def test_a_device_that_cannot_be_had_is_refused(asked, cause):
    with pytest.raises(InputError, match=cause):
        choose(asked, None)
