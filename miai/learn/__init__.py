"""Making the knowledge in kb/. The networks are trained with PyTorch."""
