//! The plugin in Bevy's own renderer, beside the CPU painter. One app plays every case, as it is slow to start.

mod examples;
mod screen;

use std::io::Write;
use std::sync::{Arc, Mutex};

use bevy::audio::AudioPlugin;
use bevy::camera::visibility::RenderLayers;
use bevy::camera::{
    CameraMainTextureUsages, CameraOutputMode, CompositingSpace, Hdr, ImageRenderTarget,
    RenderTarget, Viewport,
};
use bevy::core_pipeline::schedule::{Core2d, Core2dSystems};
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::core_pipeline::upscaling::upscaling;
use bevy::image::ToExtents;
use bevy::input::ButtonState;
use bevy::log::LogPlugin;
use bevy::render::gpu_readback::{Readback, ReadbackComplete};
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderContext, ViewQuery};
use bevy::render::view::ViewTarget;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::render::{RenderApp, RenderPlugin};
use bevy::winit::WinitPlugin;
use fanfare::{Backdrop, Painter, Plane};
use screen::*;

use super::*;
use crate::overlay::Overlay;

/// The middle of the pixels that pass a test.
#[track_caller]
fn find(shot: &[u8], test: impl Fn([u8; 4]) -> bool) -> Vec2 {
    let found = (0..)
        .zip(shot.as_chunks().0)
        .filter(|(_, pixel)| test(**pixel));
    let places: Vec<_> = found
        .map(|(index, _)| UVec2::new(index % SIZE.x, index / SIZE.x).as_vec2())
        .collect();
    assert!(!places.is_empty());
    places.iter().sum::<Vec2>() / places.len() as f32
}

fn any_cameras_show_both_planes_around_the_hud(screen: &mut Screen) {
    screen.reset(1.0);
    screen.camera((Camera2d, with_hud()));
    screen.assert_hit_is_painted("plain");

    screen.reset(2.0);
    screen.camera((Camera2d, with_hud(), Hdr, FanfareCamera));
    screen.assert_hit_is_painted("HDR at a scale factor of 2");

    screen.reset(1.25);
    screen.camera((Camera2d, with_hud(), CompositingSpace::Srgb));
    screen.assert_hit_is_painted("sRGB compositing at a scale factor of 1.25");

    screen.reset(1.0);
    screen.camera((
        Camera3d::default(),
        Hdr,
        Tonemapping::None,
        DebandDither::Disabled,
    ));
    let over = Camera {
        order: 1,
        clear_color: ClearColorConfig::Custom(Color::NONE),
        output_mode: CameraOutputMode::Write {
            blend_state: Some(BlendState::ALPHA_BLENDING),
            clear_color: ClearColorConfig::None,
        },
        ..default()
    };
    screen.camera((Camera2d, over, RenderLayers::layer(1)));
    let bar = Sprite::from_color(Color::BLACK, SIZE.with_y(HUD).as_vec2());
    let top = Transform::from_xyz(0.0, (SIZE.y - HUD) as f32 / 2.0, 0.0);
    screen.world_mut().spawn((bar, top, RenderLayers::layer(1)));
    screen.assert_hit_is_painted("a 3D HDR camera under a UI camera");

    screen.reset(1.0);
    for order in 0..2 {
        let viewport = Some(Viewport {
            physical_position: UVec2::X * order * SIZE.x / 2,
            physical_size: SIZE.with_x(SIZE.x / 2),
            ..default()
        });
        screen.camera((
            Camera2d,
            with_hud(),
            Camera {
                order: order as isize,
                viewport,
                // The stand-in HUD has no alpha to blend by.
                output_mode: CameraOutputMode::Write {
                    blend_state: Some(BlendState::REPLACE),
                    clear_color: ClearColorConfig::None,
                },
                ..default()
            },
        ));
    }
    screen.assert_hit_is_painted("a split screen");
}

fn a_world_layer_stays_on_its_sprite_as_the_camera_shakes(screen: &mut Screen) {
    screen.reset(2.0);
    let own = Transform::from_xyz(280.0, -110.0, 0.0).with_rotation(Quat::from_rotation_z(0.3));
    let zoomed = Projection::Orthographic(OrthographicProjection {
        scale: 0.8,
        ..OrthographicProjection::default_2d()
    });
    let camera = screen.camera((Camera2d, FanfareCamera, zoomed, own));
    let square = Sprite::from_color(Color::srgb(0.0, 1.0, 0.0), Vec2::splat(20.0));
    screen
        .world_mut()
        .spawn((square, Transform::from_xyz(230.0, -100.0, 0.0)));
    screen.begin(Fact::new("mark", &json!({ "x": 230, "y": -100 })));
    let is_mark = |[red, green, _, _]: [u8; 4]| red > 200 && green < 50;
    let at_rest = find(&screen.shot(0), is_mark);

    screen
        .world_mut()
        .get_mut::<Transform>(camera)
        .unwrap()
        .translation
        .x += 8.0;
    let own = *screen.world().get::<Transform>(camera).unwrap();
    let shot = screen.shot(100);
    let (mark, sprite) = (
        find(&shot, is_mark),
        find(&shot, |[red, green, ..]| green > 200 && red < 50),
    );
    // The game's own step accounts for 20 pixels.
    assert!(
        mark.distance(sprite) < 1.0 && mark.distance(at_rest) > 35.0,
        "{mark} {sprite} {at_rest}"
    );
    screen.step(1000);
    assert_eq!(screen.world().get(camera), Some(&own));
    assert_eq!(
        screen.world().get(camera),
        Some(&GlobalTransform::from(own))
    );
}

fn a_perspective_camera_moves_its_picture_as_far(screen: &mut Screen) {
    screen.reset(1.0);
    let camera = screen.camera((Camera3d::default(), Tonemapping::None, FanfareCamera));
    screen.begin(Fact::new("mark", &json!({ "x": 0, "y": 0 })));
    screen.step(100);
    let [.., x, y] = screen
        .fanfare()
        .frame()
        .feedback()
        .camera()
        .matrix([0.0, 0.0]);
    let expected = SIZE.as_vec2() / 2.0 + Vec2::new(x as f32, y as f32) / 3.0;
    let (camera, place) = screen
        .world()
        .entity(camera)
        .components::<(&Camera, &GlobalTransform)>();
    for depth in [2.0, 200.0] {
        let seen = camera
            .world_to_viewport(place, Vec3::NEG_Z * depth)
            .unwrap();
        assert!(seen.distance(expected) < 0.1, "{seen} is not {expected}");
    }
}

fn a_sprite_flashes_in_its_own_shape(screen: &mut Screen) {
    screen.reset(1.0);
    screen.camera(Camera2d);
    let (format, pixels) = (
        TextureFormat::Rgba8UnormSrgb,
        vec![0, 0, 0, 0, 0, 0, 128, 255],
    );
    let mut image = Image::new(
        UVec2::new(2, 1).to_extents(),
        TextureDimension::D2,
        pixels,
        format,
        default(),
    );
    image.sampler = bevy::image::ImageSampler::nearest();
    let sprite = Sprite {
        image: screen.world_mut().add_asset(image),
        custom_size: Some(Vec2::splat(20.0)),
        ..default()
    };
    let place = Transform::from_xyz(-280.0, -130.0, 0.0);
    screen
        .world_mut()
        .spawn((sprite, place, FanfareTarget::new("slime")));
    screen.begin(hit());
    let shot = screen.shot(100);
    // Its right half is twice as wide, 40 stage units lower, and half way to red.
    let pixel = |x: u32| shot.as_chunks::<4>().0[((310 + 13 + 8) * SIZE.x + x) as usize];
    assert!(
        matches!(pixel(58), [150..=175, 0, 90..=110, _]),
        "{:?}",
        pixel(58)
    );
    assert_eq!(pixel(30)[..3], BACKGROUND);
}

fn a_legendary_is_painted_and_screenshots_have_it(screen: &mut Screen) {
    screen.reset(1.0);
    screen.camera((Camera2d, Hdr));
    let data = json!({ "item": "Dawnbreaker", "band": "legendary", "art": "dawnbreaker" });
    let legendary = || Fact::new("craft", &data);
    screen.fanfare().load_builtin("craft");
    screen.wait(|game| {
        let mut engine = game.fanfare().engine().unwrap().clone();
        engine.send(engine.now(), legendary()).is_ok()
    });
    screen.begin(legendary());
    for case in ["a Legendary's build-up", "its reveal"] {
        let shot = screen.shot(1700);
        screen.assert_painted(case, &shot, 0);
    }
    // What has come to rest is drawn afresh within a few frames.
    screen.step(1700);
    (0..8).for_each(|_| screen.step(16));
    let shot = screen.shot(16);
    screen.assert_painted("at rest", &shot, 0);

    let (screenshot, shot) = (
        Screenshot(screen.target.clone()),
        Arc::<Mutex<Option<Vec<u8>>>>::default(),
    );
    let shared = shot.clone();
    let keep =
        move |taken: On<ScreenshotCaptured>| *shared.lock().unwrap() = taken.image.data.clone();
    screen.world_mut().spawn(screenshot).observe(keep);
    screen.wait(|_| shot.lock().unwrap().is_some());
    screen.assert_painted("a screenshot", &shot.lock().unwrap().take().unwrap(), 0);
}

fn a_key_rings_the_focused_button(screen: &mut Screen) {
    let before = screen.shot(0);
    controls::tap_key(screen, KeyCode::Tab);
    let after = screen.shot(0);
    let changes: Vec<_> = (before.iter().zip(after))
        .map(|(a, b)| a.abs_diff(b))
        .collect();
    let ring = screen.world().resource::<Overlay>().ring;
    let center = find(&changes, |[red, ..]| red > 0);
    assert!(center.distance(ring.xy()) < 3.0, "{center} is not {ring}");
}

/// One move from solved, the tile in the far corner cannot move and that in the near one can.
fn the_example_hints_and_then_celebrates() {
    let mut screen = Screen::new(tiles::ASSETS, |app: &mut App| tiles::game(app, 1));
    screen.set_scale_factor(2.0);
    let target = screen.target.clone();
    let world = screen.world_mut();
    let camera = world
        .query_filtered::<Entity, With<Camera>>()
        .single(world)
        .unwrap();
    world.entity_mut(camera).insert(target);
    // Bevy measures a target again only when something else changes.
    world.get_mut::<Projection>(camera).unwrap().set_changed();
    screen.wait(|game| {
        let world = game.world_mut();
        let mut sprites = world.query::<&Sprite>();
        let images = world.resource::<Assets<Image>>();
        sprites
            .iter(world)
            .all(|sprite| images.contains(&sprite.image))
    });
    (0..4).for_each(|_| screen.step(200));
    let mut before = screen.shot(0);
    for (cell, moment, millis) in [(-1.0, "invalid-move", 1400), (1.0, "ending", 5000)] {
        let point = Vec2::new(160.0, 98.0) + cell * 43.0;
        for state in [ButtonState::Pressed, ButtonState::Released] {
            controls::mouse(&mut screen, state, point);
        }
        (0..10).for_each(|_| screen.step(millis / 10));
        let shot = screen.shot(0);
        keep(moment, &shot);
        assert_eq!(screen.field("moment").last().unwrap(), moment);
        assert!(std::mem::replace(&mut before, shot) != before, "{moment}");
    }
}

fn has_a_driver() -> bool {
    let is_missing = cfg!(target_os = "linux") && !Path::new("/usr/share/vulkan/icd.d").is_dir();
    if is_missing {
        assert!(
            std::env::var_os("CI").is_none(),
            "CI needs mesa-vulkan-drivers"
        );
        // `println!` would be hidden, as the test passes.
        writeln!(std::io::stderr(), "skipped: no Vulkan driver is installed").ok();
    }
    !is_missing
}

#[test]
fn bevy_shows_what_the_painter_does_in_the_same_frame() {
    if !has_a_driver() {
        return;
    }
    let mut screen = Screen::new(SHARED, FanfarePlugin::new("game"));
    any_cameras_show_both_planes_around_the_hud(&mut screen);
    a_world_layer_stays_on_its_sprite_as_the_camera_shakes(&mut screen);
    a_perspective_camera_moves_its_picture_as_far(&mut screen);
    a_sprite_flashes_in_its_own_shape(&mut screen);
    a_legendary_is_painted_and_screenshots_have_it(&mut screen);
    a_key_rings_the_focused_button(&mut screen);
    drop(screen);
    the_example_hints_and_then_celebrates();
}
