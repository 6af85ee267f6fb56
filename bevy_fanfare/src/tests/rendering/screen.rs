//! An app that draws on an image, and how its shots are scored.

use super::*;

pub const SIZE: UVec2 = UVec2::new(640, 360);
pub const BACKGROUND: [u8; 3] = [44, 52, 72];
/// The HUD is a black bar this many pixels high.
pub const HUD: u32 = 90;
/// The least peak signal to noise ratio of a whole frame, text included.
pub const DECIBELS: f64 = 35.0;

/// Stands in for Bevy's UI pass, and is ordered as that is. It draws on a camera that allows copies.
fn draw_hud(view: ViewQuery<&ViewTarget>, mut context: RenderContext) {
    let picture = view.into_inner().main_texture();
    if !picture.usage().contains(TextureUsages::COPY_DST) {
        return;
    }
    let zeros = context.render_device().create_buffer(&BufferDescriptor {
        label: None,
        size: u64::from(SIZE.x * 8 * HUD),
        usage: BufferUsages::COPY_SRC,
        mapped_at_creation: false,
    });
    let layout = TexelCopyBufferLayout {
        bytes_per_row: Some(SIZE.x * 8),
        ..default()
    };
    let bar = TexelCopyBufferInfo {
        buffer: &zeros,
        layout,
    };
    let size = SIZE.with_y(HUD).to_extents();
    (context.command_encoder()).copy_buffer_to_texture(bar, picture.as_image_copy(), size);
}

pub fn with_hud() -> impl Bundle {
    CameraMainTextureUsages::default().with(TextureUsages::COPY_DST)
}

#[derive(Deref, DerefMut)]
pub(super) struct Screen {
    #[deref]
    pub game: Game,
    pub image: Handle<Image>,
    pub target: RenderTarget,
}

impl Screen {
    pub fn new(assets: &str, game: impl Plugin) -> Self {
        let assets = AssetPlugin {
            file_path: assets.into(),
            ..default()
        };
        let renderer = RenderPlugin {
            synchronous_pipeline_compilation: true,
            ..default()
        };
        let plugins = (DefaultPlugins.set(assets).set(renderer))
            .disable::<AudioPlugin>()
            .disable::<LogPlugin>()
            .disable::<PipelinedRenderingPlugin>()
            .disable::<WinitPlugin>();
        let [red, green, blue] = BACKGROUND;
        let mut app = App::new();
        app.add_plugins(plugins)
            .insert_resource(ClearColor(Color::srgb_u8(red, green, blue)))
            .add_plugins(game);
        let hud = draw_hud.after(Core2dSystems::PostProcess).before(upscaling);
        app.sub_app_mut(RenderApp).add_systems(Core2d, hud);
        app.finish();
        app.cleanup();

        let mut image =
            Image::new_target_texture(SIZE.x, SIZE.y, TextureFormat::Rgba8UnormSrgb, None);
        image.texture_descriptor.usage |= TextureUsages::COPY_SRC;
        let image = app.world_mut().add_asset(image);
        let mut game = Game {
            app,
            events: default(),
        };
        game.wait_for_pack();
        Self {
            game,
            image,
            target: default(),
        }
    }

    pub fn set_scale_factor(&mut self, scale_factor: f32) {
        let handle = self.image.clone();
        self.target = RenderTarget::Image(ImageRenderTarget {
            handle,
            scale_factor,
        });
        self.game.world_mut().resource_mut::<Overlay>().target = self.target.clone();
        let resolution = &mut self.window().1.resolution;
        resolution.set_scale_factor(scale_factor);
        resolution.set_physical_resolution(SIZE.x, SIZE.y);
    }

    /// Clears the game, and gives the window that scale factor.
    pub fn reset(&mut self, scale_factor: f32) {
        self.set_scale_factor(scale_factor);
        self.send(Input::Cancel);
        self.step(2000);
        let world = self.world_mut();
        let mut shown = world.query_filtered::<Entity, Or<(With<Camera>, With<Sprite>)>>();
        for entity in shown.iter(world).collect::<Vec<_>>() {
            world.despawn(entity);
        }
    }

    pub fn camera(&mut self, camera: impl Bundle) -> Entity {
        let target = self.target.clone();
        self.world_mut().spawn((camera, target)).id()
    }

    /// Lets the shaders compile, then begins a moment.
    pub fn begin(&mut self, fact: Fact) {
        (0..4).for_each(|_| self.step(0));
        self.send(fact);
        self.step(0);
    }

    /// What the one frame shows that moves time on by that much.
    pub fn shot(&mut self, millis: u64) -> Vec<u8> {
        let (readback, shot) = (
            Readback::texture(self.image.clone()),
            Arc::<Mutex<Vec<u8>>>::default(),
        );
        let shared = shot.clone();
        let keep = move |read: On<ReadbackComplete>| *shared.lock().unwrap() = read.data.clone();
        let reader = self.world_mut().spawn(readback).observe(keep).id();
        self.step(millis);
        self.world_mut().entity_mut(reader).remove::<Readback>();
        self.wait(|_| !shot.lock().unwrap().is_empty());
        std::mem::take(&mut shot.lock().unwrap())
    }

    pub fn painter(&mut self) -> Painter {
        Painter::new(self.fanfare().engine().unwrap().pack())
    }

    /// The peak signal to noise ratio of a shot, against the painter's picture.
    pub fn decibels(&mut self, mut painter: Painter, shot: &[u8], hud: u32) -> f64 {
        let fanfare = self.fanfare();
        painter.set_backdrop(Backdrop::Color(BACKGROUND));
        painter.set_plane(Some(Plane::Behind));
        let mut game = painter
            .paint(fanfare.frame(), SIZE.x, SIZE.y)
            .unwrap()
            .to_straight();
        game.as_chunks_mut().0[..(SIZE.x * hud) as usize].fill([0, 0, 0, 255]);
        let game = fanfare::Image::from_rgba(SIZE.x, SIZE.y, &game).unwrap();
        painter.set_backdrop(Backdrop::Image(game));
        painter.set_plane(Some(Plane::Front));
        let painted = painter.paint(fanfare.frame(), SIZE.x, SIZE.y).unwrap();
        let pairs = shot.iter().zip(painted.premultiplied()).enumerate();
        let errors = pairs
            .filter(|(index, _)| index % 4 < 3)
            .map(|(_, (a, b))| a.abs_diff(*b));
        let squares: f64 = errors.map(|error| f64::from(error).powi(2)).sum();
        10.0 * (65025.0 * f64::from(SIZE.element_product() * 3) / squares).log10()
    }

    #[track_caller]
    pub fn assert_painted(&mut self, case: &str, shot: &[u8], hud: u32) {
        let painter = self.painter();
        let decibels = self.decibels(painter, shot, hud);
        println!("{case}: {decibels:.1} dB");
        keep(case, shot);
        assert!(decibels >= DECIBELS, "{case}: {decibels:.1} dB");
    }

    #[track_caller]
    pub fn assert_hit_is_painted(&mut self, case: &str) {
        self.begin(hit());
        let shot = self.shot(100);
        self.assert_painted(case, &shot, HUD);
    }
}

/// Saves a picture to look at, if `FANFARE_PICTURES` names a folder.
pub fn keep(name: &str, shot: &[u8]) {
    if let Some(folder) = std::env::var_os("FANFARE_PICTURES") {
        let UVec2 { x, y } = SIZE;
        let mut file = format!("P6 {x} {y} 255\n").into_bytes();
        file.extend(shot.chunks(4).flat_map(|pixel| &pixel[..3]));
        std::fs::write(Path::new(&folder).join(format!("{name}.ppm")), file).unwrap();
    }
}
