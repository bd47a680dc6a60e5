# The fuzz targets.
