// Copies the game's picture to sRGB numbers, which moments blend in, and back.

#import bevy_render::color_operations::{
    linear_rgb_to_oklab, linear_to_srgb, oklab_to_linear_rgb, srgb_to_linear
}

@group(0) @binding(0) var picture: texture_2d<f32>;
// The focused button's centre and half size.
@group(0) @binding(1) var<uniform> ring: vec4<f32>;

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
fn to_srgb(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let game = textureLoad(picture, vec2<i32>(position.xy), 0);
#ifdef GAME_IN_SRGB
    return game;
#else ifdef GAME_IN_OKLAB
    return vec4(linear_to_srgb(saturate(oklab_to_linear_rgb(game.rgb))), game.a);
#else
    return vec4(linear_to_srgb(saturate(game.rgb)), game.a);
#endif
}

@fragment
fn from_srgb(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    var color = textureLoad(picture, vec2<i32>(position.xy), 0);
#ifdef HAS_RING
    let focus = focus_ring(position.xy);
    color = focus + color * (1.0 - focus.a);
#endif
#ifdef GAME_IN_SRGB
    return color;
#else ifdef GAME_IN_OKLAB
    return vec4(linear_rgb_to_oklab(srgb_to_linear(color.rgb)), color.a);
#else
    return vec4(srgb_to_linear(color.rgb), color.a);
#endif
}
