//! A sliding-tile puzzle. Click a tile beside the gap to move it; any other shakes its head.
//!
//! `cargo run --example tiles -- 3` shuffles by three moves, and not by twelve. The pack is
//! `packs/puzzle`: save one of its files while this runs, and the next moment shows the change.

use bevy::camera::ScalingMode;
use bevy::prelude::*;
use bevy_fanfare::prelude::*;
use serde_json::json;

pub(crate) const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../packs");
const SIDE: i32 = 3;
const TILE: f32 = 260.0;
const LAST: IVec2 = IVec2::splat(SIDE - 1);

#[derive(Component)]
struct Tile {
    home: IVec2,
    cell: IVec2,
}

#[derive(Resource, Default)]
struct Board {
    gap: IVec2,
    moves: u32,
    shuffles: u32,
    is_solved: bool,
}

fn main() -> AppExit {
    let assets = AssetPlugin {
        file_path: ASSETS.into(),
        ..default()
    };
    let shuffles = std::env::args().nth(1).and_then(|text| text.parse().ok());
    let mut app = App::new();
    app.add_plugins(DefaultPlugins.set(assets));
    game(&mut app, shuffles.unwrap_or(12));
    app.run()
}

pub(crate) fn game(app: &mut App, shuffles: u32) {
    app.add_plugins(FanfarePlugin::new("puzzle"))
        .insert_resource(ClearColor(Color::srgb_u8(222, 236, 226)))
        .insert_resource(Board {
            gap: LAST,
            shuffles,
            ..default()
        })
        .add_systems(Startup, (set_up, shuffle).chain())
        .add_systems(Update, (click, choose, slide));
}

fn set_up(assets: Res<AssetServer>, mut commands: Commands) {
    let projection = OrthographicProjection {
        scaling_mode: ScalingMode::AutoMin {
            min_width: 900.0,
            min_height: 1080.0,
        },
        ..OrthographicProjection::default_2d()
    };
    commands.spawn((
        Camera2d,
        FanfareCamera,
        Projection::Orthographic(projection),
    ));
    let tray = Vec2::splat(TILE * SIDE as f32 + 28.0);
    commands.spawn((
        Sprite::from_color(Color::srgb_u8(30, 62, 56), tray),
        Transform::from_translation(centre(LAST / 2).extend(-1.0)),
    ));
    for index in 0..SIDE * SIDE - 1 {
        let home = IVec2::new(index % SIDE, index / SIDE);
        let corner = Vec2::new(224.0, 0.0) + home.as_vec2() * 256.0;
        let sprite = Sprite {
            image: assets.load("puzzle/examples/images/raccoon.jpg"),
            rect: Some(Rect::from_corners(corner, corner + 256.0)),
            custom_size: Some(Vec2::splat(TILE - 8.0)),
            ..default()
        };
        commands.spawn((sprite, Tile { home, cell: home }));
    }
}

fn centre(cell: IVec2) -> Vec2 {
    (cell - LAST / 2).as_vec2() * Vec2::new(TILE, -TILE) - Vec2::Y * 50.0
}

fn can_move(cell: IVec2, board: &Board) -> bool {
    cell.manhattan_distance(board.gap) == 1
}

/// Walks the gap about, and never straight back, so that the board can always be solved.
fn shuffle(time: Res<Time>, mut board: ResMut<Board>, mut tiles: Query<&mut Tile>) {
    let mut seed = time.elapsed().subsec_micros() as usize;
    let mut last_gap = board.gap;
    for _ in 0..board.shuffles {
        let is_free = |tile: &Mut<Tile>| can_move(tile.cell, &board) && tile.cell != last_gap;
        let mut free: Vec<_> = tiles.iter_mut().filter(is_free).collect();
        seed = (seed * 75 + 74) % 65_537;
        let pick = seed % free.len();
        last_gap = board.gap;
        std::mem::swap(&mut free[pick].cell, &mut board.gap);
    }
    (board.moves, board.is_solved) = (0, false);
}

#[expect(clippy::too_many_arguments, reason = "they are a system's parameters")]
fn click(
    mouse: Res<ButtonInput<MouseButton>>,
    window: Single<&Window>,
    camera: Single<(&Camera, &GlobalTransform)>,
    fanfare: Res<Fanfare>,
    mut board: ResMut<Board>,
    mut tiles: Query<(Entity, &mut Tile)>,
    mut inputs: MessageWriter<FanfareInput>,
    mut commands: Commands,
) {
    let (Some(cursor), Some(engine)) = (window.cursor_position(), fanfare.engine()) else {
        return;
    };
    if board.is_solved || !mouse.just_pressed(MouseButton::Left) {
        return;
    }
    // A fact's positions are in the stage's units.
    let on_stage = |point: Vec2| {
        let [x, y] = engine.viewport().to_stage(point.as_dvec2().into());
        Vec2::new(x as f32, y as f32)
    };
    let area = |cell| {
        let [a, b] = [-TILE / 2.0, TILE / 2.0].map(|reach| {
            let corner = (centre(cell) + reach).extend(0.0);
            let in_window = camera.0.world_to_viewport(camera.1, corner);
            on_stage(in_window.unwrap_or_default())
        });
        Rect::from_corners(a, b)
    };
    let is_clicked = |(_, tile): &(_, Mut<Tile>)| area(tile.cell).contains(on_stage(cursor));
    let Some((entity, mut tile)) = tiles.iter_mut().find(is_clicked) else {
        return;
    };

    if can_move(tile.cell, &board) {
        // A hint that has been followed would otherwise linger as a badge.
        inputs.write(Input::Cancel.into());
        std::mem::swap(&mut tile.cell, &mut board.gap);
        board.moves += 1;
        board.is_solved = tiles.iter().all(|(_, tile)| tile.cell == tile.home);
        if board.is_solved {
            inputs.write(ending(&board).into());
        }
        return;
    }

    let stuck = area(tile.cell);
    let free = tiles.iter().filter(|(_, tile)| can_move(tile.cell, &board));
    let neighbours: Vec<_> = free.map(|(_, tile)| describe(area(tile.cell))).collect();
    let data = json!({ "tile": describe(stuck), "neighbours": neighbours });
    inputs.write(Fact::new("invalid-move", &data).into());

    for (other, _) in &tiles {
        commands.entity(other).remove::<FanfareCurve>();
    }
    let wobble = FanfareCurve::new("wobble").translate(Vec3::X * TILE / stuck.width());
    commands.entity(entity).insert(wobble);
}

fn describe(area: Rect) -> serde_json::Value {
    json!({ "x": area.min.x, "y": area.min.y, "width": area.width(), "height": area.height() })
}

/// The game rates the round. Fanfare only presents it.
fn ending(board: &Board) -> Fact {
    let spare_moves = board.moves.saturating_sub(board.shuffles);
    let data = json!({
        "headline": "Picture perfect!",
        "stars": 3_u32.saturating_sub(spare_moves / 10).max(1),
        "score": 2000_u32.saturating_sub(spare_moves * 25),
        "photo": "raccoon",
        "credit": "Photo: public-domain-image.com, via SciPy",
    });
    Fact::new("ending", &data)
}

fn choose(mut events: MessageReader<FanfareEvent>, mut commands: Commands) {
    for event in events.read() {
        if let EventKind::Action { action, .. } = &event.kind {
            match &**action {
                "play-again" => commands.run_system_cached(shuffle),
                _ => _ = commands.write_message(AppExit::Success),
            }
        }
    }
}

fn slide(time: Res<Time>, mut tiles: Query<(&Tile, &mut Transform)>) {
    for (tile, mut transform) in &mut tiles {
        let place = centre(tile.cell).extend(0.0);
        (transform.translation).smooth_nudge(&place, 24.0, time.delta_secs());
    }
}
