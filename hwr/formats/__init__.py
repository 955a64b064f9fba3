"""Files: projects, drawings from elsewhere, and exports for other apps."""
