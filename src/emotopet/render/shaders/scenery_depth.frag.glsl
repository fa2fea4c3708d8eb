#version 330
// What a depth camera meets: how far, which part of which actor, and how much light comes back.
uniform vec3 eye;
uniform int label;

in vec3 point;
in vec3 facing;
in float depth;
flat in int material;
flat in float part;

out vec4 met;

void main() {
    float echo = abs(dot(normalize(facing), normalize(eye - point)));
    // Black glass sends the light on like a mirror, unless it is faced squarely.
    if (material == {{ finishes.GLOSSY.value }}) echo = pow(echo, 30.0);
    met = vec4(depth, float(label) + part, echo, 1.0);
}
