#version 330
// Skinning. With fur, each instance is a shell a little further out than the last.

const vec3 COMBING = vec3(-0.7, 0.0, -0.45);

uniform mat4 world_to_clip;
uniform mat3x4 bones[{{ bone_count }}];
uniform float shell_step;

in vec3 in_point;
in vec3 in_normal;
in vec4 in_bones;
in vec4 in_weights;
in vec4 in_markings;
in float in_dark;
in float in_fur;
in float in_openness;

out vec3 rest;
out vec3 point;
out vec3 normal;
out vec4 markings;
out float dark_patch;
out float openness;
out float shell;
out float upwards;

void main() {
    ivec4 index = ivec4(in_bones);
    mat3x4 bone = bones[index.x] * in_weights.x + bones[index.y] * in_weights.y
        + bones[index.z] * in_weights.z + bones[index.w] * in_weights.w;
    shell = float(gl_InstanceID + 1) * shell_step;
    rest = in_point;
    point = vec4(in_point + (in_normal + COMBING * shell) * shell * in_fur, 1.0) * bone;
    normal = vec4(in_normal, 0.0) * bone;
    markings = in_markings;
    dark_patch = in_dark;
    openness = in_openness;
    upwards = in_normal.z;
    gl_Position = world_to_clip * vec4(point, 1.0);
}
