#version 330
// How much of the still room's light is left by a body made of capsules.
uniform sampler2D points;  // Each pixel's place in the room, and the sun's share of its light.
uniform vec4 ends[{{ 2 * capsules }}];  // Two for each capsule, with the radius in w.

out vec4 light;

const vec3 SUN = vec3{{ sun }};
const float REACH = {{ reach }};
const float PENUMBRA = 0.03;

// The squared distance from the origin to the segment from `start` to `start + span`.
float gap_squared(vec3 start, vec3 span) {
    vec3 nearest = start + span * clamp(-dot(start, span) / (dot(span, span) + 1e-6), 0.0, 1.0);
    return dot(nearest, nearest);
}

void main() {
    vec4 surface = texelFetch(points, ivec2(gl_FragCoord.xy), 0);
    float sky = 1.0;
    float sun = 1.0;
    {% for i in range(capsules) %}
    {
        float radius = ends[{{ 2 * i }}].w;
        vec3 start = ends[{{ 2 * i }}].xyz - surface.xyz;
        vec3 span = ends[{{ 2 * i + 1 }}].xyz - ends[{{ 2 * i }}].xyz;

        float gap = gap_squared(start, span);
        float fade = max(1.0 - gap / (REACH * REACH), 0.0);
        sky *= 1.0 - 0.5 * fade * fade * radius * inversesqrt(gap + radius * radius + 1e-6);

        float miss = sqrt(gap_squared(cross(start, SUN), cross(span, SUN)));
        float between = step(0.0, dot(start + 0.5 * span, SUN)) * sign(radius);
        sun *= 1.0 - between * clamp(0.5 + (radius - miss) / PENUMBRA, 0.0, 1.0);
    }
    {% endfor %}
    sky = mix(sky, 1.0, smoothstep(0.6, 1.2, surface.z));  // Keeps a passer-by from dimming lamps.
    // Sunlight is yellow, so its shadow is a little blue.
    vec3 sunlit = surface.w * vec3(0.99, 1.0, 0.9);
    light = vec4((1.0 - sunlit) * sky + sunlit * sun, 1.0);
}
