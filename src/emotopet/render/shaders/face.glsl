// Eyes, nose and mouth. Each is drawn in units of the eye's radius, x outwards and y up.

const vec3 INK = vec3(0.035, 0.014, 0.01);
const vec3 THROAT = vec3(0.16, 0.012, 0.02);
const vec3 IRIS_BELOW = vec3(1.6, 1.15, 1.0), IRIS_ABOVE = vec3(0.15, 0.4, 0.6);
const vec2 CHEEK = vec2(0.75, -1.35);
const float STROKE_WIDTH_M = 0.0042;

uniform vec3 head, eye_centre, nose, mouth_centre, iris_color, nose_color;
uniform float eye_radius, eye_splay, nose_size, lips_size, slit_pupils, painted_gape, brows;
uniform vec4 strokes[{{ stroke_count }}];
uniform float lids, scowl, squint, pupils, smile, mouth, eyes_left, eyes_up;

float within(float distance) {
    return inside(distance * eye_radius, 0.0002);
}

float stroke_distance(vec2 at, vec4 stroke) {
    vec2 from = at - stroke.xy, way = stroke.zw - stroke.xy;
    float along = clamp(dot(from, way) / dot(way, way), 0.0, 1.0);
    return length(from - way * along) - STROKE_WIDTH_M * (1.0 - 0.85 * along * along);
}

float dark_strokes(vec2 at, float hair) {
    float nearest = 1.0;
    {% for index in range(stroke_count) %}
    nearest = min(nearest, stroke_distance(at, strokes[{{ index }}]));
    {% endfor %}
    return inside(nearest + 0.002 * (hair - 0.5), 0.0014);
}

// `side` is 1 for the left eye and -1 for the right, so that both look and glint the same way.
vec3 eyeball_color(vec2 at, float side, float under_lid) {
    vec2 centre = vec2(0.3 * eyes_left * side - 0.1, 0.25 * eyes_up);
    float dilation = clamp(pupils, -1.0, 1.0);
    vec2 size = vec2(0.66 + dilation * (dilation < 0.0 ? 0.48 : 0.16), 0.75 + 0.08 * abs(dilation));
    size = mix(vec2(0.62 + 0.2 * dilation), size, slit_pupils);
    vec3 iris = iris_color * mix(IRIS_BELOW, IRIS_ABOVE, smoothstep(-0.9, 0.6, at.y));
    iris *= 1.0 - 0.65 * smoothstep(0.78, 1.0, length(at));
    vec3 ball = mix(iris, vec3(0.004), within((length((at - centre) / size) - 1.0) * size.x));
    ball *= mix(0.4, 1.0, smoothstep(0.0, 0.35, under_lid));
    vec2 glints = vec2((at.x + 0.1) * side, at.y);
    ball += within(length(glints - vec2(-0.27, 0.33)) - 0.22);
    return ball + 0.55 * within(length(glints - vec2(0.3, -0.33)) - 0.1);
}

void paint_eye(vec2 at, float side, inout vec3 albedo, inout vec4 eyeball, inout float bare) {
    at /= 1.0 - 0.2 * min(lids, 0.0);
    float shut = clamp(lids, 0.0, 1.0);
    float beaming = smoothstep(0.75, 0.95, squint);
    float bow = 1.0 - at.x * at.x;
    // The lids meet on a line that sags in sleep and arches in delight.
    float seam = mix(-0.12 - 0.3 * bow, -0.2 + 0.5 * bow, beaming * (1.0 - smoothstep(1.7, 2.2, lids)));
    float closed = max(shut, beaming);
    float brow = 0.85 + 0.25 * bow + 0.6 * scowl * at.x - 0.25 * abs(scowl);
    float upper = mix(brow, seam, closed);
    float lower = mix(-1.1 + squint * (0.35 + 0.35 * bow), seam, closed * closed);
    float outline = length(at) - 1.0;
    float opening = max(outline, max(at.y - upper, lower - at.y));

    float halo = (1.0 - closed) * (1.0 - smoothstep(0.1, 0.42, opening));
    float lash = 0.05 + mix(0.08 * smoothstep(-0.3, 0.9, at.y + 0.5 * at.x), 0.06 * bow, closed);
    albedo = mix(mix(albedo, pale_color, 0.5 * halo), INK, within(opening - lash));
    eyeball.rgb = eyeball_color(at, side, upper - at.y);
    eyeball.a = within(opening) * (1.0 - smoothstep(0.9, 1.0, closed));
    bare = max(bare, 1.0 - smoothstep(lash, lash + 0.25, opening));
}

void paint_mouth(vec2 at, inout vec3 albedo, inout float bare) {
    float glad = clamp(0.5 + 0.5 * (smile + 1.0), 0.0, 1.2);
    float width = mix(0.6, 0.88, glad);
    float lip = mix(-0.55 * at.x, -0.24 * sin(min(at.x / width, 1.0) * 2.9), glad);
    float gape = painted_gape * clamp(mouth, 0.0, 1.0);
    vec2 size = vec2(0.3 + 0.26 * gape, 0.9 * gape + 0.001);
    float oval = (length((at + vec2(0.0, 0.12)) / size) - 1.0) * min(size.x, size.y);
    float opening = max(oval, at.y - lip);
    float tongue = within(length(at + vec2(0.0, 0.3 + size.y)) - 0.5);
    vec3 inner = mix(THROAT, pink_color * vec3(1.0, 0.7, 0.75), tongue);
    albedo = mix(albedo, inner, within(opening) * smoothstep(0.0, 0.15, gape));
    float lips = max(abs(at.y - lip) - 0.042, at.x - width);
    float cleft = max(at.x - 0.035, abs(at.y - 0.22) - 0.24);
    albedo = mix(albedo, 4.0 * INK, within(min(lips, cleft)));
    bare = max(bare, 1.0 - smoothstep(0.0, 0.25, min(opening, min(lips, cleft))));
}

void paint_nose(vec2 at, inout vec3 albedo, inout float bare) {
    float outline = max(length(at / vec2(1.0, 0.55)) * 0.55 - 0.25, 0.62 * at.x - 0.78 * at.y - 0.2);
    vec3 sheen = mix(vec3(0.8, 0.5, 0.55), vec3(1.05, 0.9, 0.9), smoothstep(-0.2, 0.2, at.y));
    albedo = mix(albedo, nose_color * sheen, within(outline));
    bare = max(bare, 1.0 - smoothstep(0.0, 0.2, outline));
}

void paint_face(float hair, inout vec3 albedo, inout vec4 eyeball, inout float bare) {
    vec3 at = vec3(rest.x, abs(rest.y), rest.z) - head;
    float unpatched = smoothstep(0.0, 0.004, min(markings.x, markings.y - 0.004));
    // A tabby's strokes run over its whole head. Brows are on the face alone, whatever the pattern.
    float stroked = mix(striped, step(0.0, at.x), brows);
    albedo = mix(albedo, stripe_color, 0.8 * stroked * unpatched * dark_strokes(at.yz, hair));
    if (at.x < 0.0) return;

    vec3 from_eye = (at - eye_centre) / eye_radius;
    vec2 on_eye = vec2(dot(from_eye.xy, vec2(-sin(eye_splay), cos(eye_splay))), from_eye.z);
    float blush = 1.0 - smoothstep(0.0, 1.0, length((on_eye - CHEEK) * vec2(1.0, 1.8)));
    albedo = mix(albedo, pink_color, blush * (0.35 + 0.3 * max(smile, 0.0)));
    if (length(on_eye) < 1.7) paint_eye(on_eye, sign(rest.y), albedo, eyeball, bare);
    if (at.x < 0.6 * nose.x) return;
    paint_mouth((at - mouth_centre).yz / (eye_radius * lips_size), albedo, bare);
    paint_nose((at - nose).yz / (eye_radius * nose_size), albedo, bare);
}
