# A triangle mesh in flat arrays, which Python reads far faster than shape_msgs/Mesh.

std_msgs/Header header
float32[] vertices  # x, y and z of each, m
uint32[] triangles  # Three indices into the vertices for each
