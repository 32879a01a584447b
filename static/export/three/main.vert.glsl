in vec3 position;
in vec3 normal;
in vec2 uv;
in vec4 color;
in vec3 _anchor;
in vec4 copy_place;
in vec4 copy_turn;
in float copy_seed;

out vec3 v_position;
out vec3 v_normal;
out vec2 v_uv;
out vec4 v_color;
out vec3 v_local_position;
centroid out vec3 v_inner_normal;
out vec4 v_data;

void main() {
    ScumbleFragment corner = scumble_vertex(position, normal, uv, color, _anchor, copy_place, copy_turn, uint(copy_seed));
    gl_Position = corner.clip;
    v_position = corner.position;
    v_normal = corner.normal;
    v_uv = corner.uv;
    v_color = corner.color;
    v_local_position = corner.local_position;
    v_inner_normal = corner.inner_normal;
    v_data = corner.data;
}
