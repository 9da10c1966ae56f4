"""Code that runs in the parent process, to launch student processes and enforce their limits."""
