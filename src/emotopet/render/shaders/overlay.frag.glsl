#version 330
// Averages the finely sampled layer down to the picture's pixels.

uniform sampler2D layer;
uniform int samples;

out vec4 color;

void main() {
    ivec2 corner = ivec2(gl_FragCoord.xy) * samples;
    vec4 sum = vec4(0.0);
    for (int row = 0; row < samples; row++)
        for (int column = 0; column < samples; column++)
            sum += texelFetch(layer, corner + ivec2(column, row), 0);
    color = sum / float(samples * samples);
}
