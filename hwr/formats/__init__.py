"""Files: projects, drawings from elsewhere, and exports for other apps.

files      read_file, read_drawings and read_project take the bytes of any supported file
project    Project and project_to_json; also Weights, weights_to_data and weights_from_data
drawings   Drawing, which those readers give, and new_examples for merging
export     a trained network as a JavaScript module
disk       bounded reading and atomic writing
"""
