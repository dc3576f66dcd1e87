"""The translation Transformer of Griffith and Kalita 2019, in Keras."""

import os
from importlib.metadata import distributions

# XLA's own products are no faster in bfloat16; oneDNN's are. YNNPACK is kept to products, since its layer norms are
# slower than XLA's. The flags are experimental, and XLA aborts on a flag that it does not know, so they are set only
# for the release that they were tried on.
_XLA_FLAGS = "--xla_cpu_experimental_onednn_custom_call=true --xla_cpu_experimental_ynn_fusion_type=individual_dot"
FAST_BFLOAT16 = any(found.version.startswith("2.22.") for found in distributions(name="tensorflow"))
if FAST_BFLOAT16 and os.environ.get("KERAS_BACKEND", "tensorflow") == "tensorflow":
    os.environ.setdefault("XLA_FLAGS", _XLA_FLAGS)
# Without a pool, each step gets its working memory anew from the system, and loses a third of its time to page faults.
os.environ.setdefault("TF_CPU_ALLOCATOR_USE_BFC", "true")
os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "2")
