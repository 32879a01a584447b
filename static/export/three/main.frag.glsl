in vec3 v_position;
in vec3 v_normal;
in vec2 v_uv;
in vec4 v_color;
in vec3 v_local_position;
centroid in vec3 v_inner_normal;
in vec4 v_data;

out vec4 result;

void main() {
    ScumbleFragment pixel = ScumbleFragment(
        gl_FragCoord, v_position, v_normal, v_uv, v_color, v_local_position, v_inner_normal, v_data);
#if defined(CAST)
    // The contact map reads depth as a colour.
    result = vec4(gl_FragCoord.z);
    #if defined(CUTS_OUT)
    if (min(scumble_surface(pixel).alpha, scumble_opacity(pixel)) < 0.5) discard;
    #endif
#else
    Surface s = scumble_surface(pixel);
    float opacity = scumble_opacity(pixel);
    result = vec4(look_color(s), 1.0);
    #if defined(VEIL)
    result *= s.alpha < 0.5 || opacity >= scumble_solid ? 0.0 : opacity;
    #elif defined(CUTS_OUT)
    if (s.alpha < 0.5 || opacity < scumble_solid) discard;
    #endif
#endif
}
