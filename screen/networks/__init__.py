"""Networks as modules. Each forward pass is written once: numpy runs it, and JAX differentiates it."""
