"""Worker processes, here or on a Dask cluster, each with a Prolog engine of its own."""
