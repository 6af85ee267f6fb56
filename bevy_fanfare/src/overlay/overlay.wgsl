// Moments are designed with sRGB blending, as in a browser, but the window blends in linear light,
// where a glow is far brighter and a dimming far weaker. So this reads the game's pixel, blends in
// sRGB, and writes whatever makes the window's own blend arrive at that colour.

#import bevy_core_pipeline::fullscreen_vertex_shader::FullscreenVertexOutput
#import bevy_render::color_operations::{linear_to_srgb, oklab_to_linear_rgb, srgb_to_linear}

@group(0) @binding(0) var game: texture_2d<f32>;
@group(0) @binding(1) var overlay: texture_2d<f32>;
@group(0) @binding(2) var smoothly: sampler;
// The focused button's centre and half size.
@group(0) @binding(3) var<uniform> ring: vec4<f32>;

fn game_in_linear(position: vec2<f32>) -> vec3<f32> {
    var color = textureLoad(game, vec2<i32>(position), 0).rgb;
#ifdef GAME_IN_SRGB
    color = srgb_to_linear(color);
#endif
#ifdef GAME_IN_OKLAB
    color = oklab_to_linear_rgb(color);
#endif
    return saturate(color);
}

// White, edged with black, so that it shows on any colour.
fn focus_ring(position: vec2<f32>) -> vec4<f32> {
    let width = max(2.0, ring.w * 0.08);
    let radius = min(ring.z, ring.w) * 0.6;
    let corner = abs(position - ring.xy) - ring.zw + radius;
    let outside = length(max(corner, vec2(0.0))) + min(max(corner.x, corner.y), 0.0) - radius;
    let from_line = abs(outside - width * 2.0);
    let white = saturate(width * 0.5 - from_line + 0.5);
    return vec4(vec3(white), saturate(width - from_line + 0.5)) * sign(ring.w);
}

@fragment
fn fragment(in: FullscreenVertexOutput) -> @location(0) vec4<f32> {
    let focus = focus_ring(in.position.xy);
    let moment = focus + textureSample(overlay, smoothly, in.uv) * (1.0 - focus.a);
    let under = game_in_linear(in.position.xy);
    let wanted = srgb_to_linear(moment.rgb + linear_to_srgb(under) * (1.0 - moment.a));
    let kept = srgb_to_linear(vec3(1.0 - moment.a)).x;
    return vec4(max(wanted - under * kept, vec3(0.0)), 1.0 - kept);
}
