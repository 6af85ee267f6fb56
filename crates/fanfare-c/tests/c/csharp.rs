use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use crate::toolchain::{bundles, is_installed, libraries, root, run, samples, system};
use crate::window::assert_reveals;

/// The folder that the package, its tests and its example are built in.
static BUILT: LazyLock<PathBuf> = LazyLock::new(|| {
    let build = "build bindings/csharp/Tests --disable-build-servers -p:RunAnalyzers=false";
    run(system("dotnet")
        .args(build.split(' '))
        .env("DOTNET_CLI_TELEMETRY_OPTOUT", "1")
        .env("DOTNET_GENERATE_ASPNET_CERTIFICATE", "false"));
    root().join("target/dotnet/bin")
});

pub fn tests() -> PathBuf {
    BUILT.join("Tests/debug/Tests.dll")
}

#[test]
fn the_package_works_and_allocates_nothing_in_a_frame() {
    if !is_installed("dotnet") {
        return;
    }
    let bundles = bundles();
    let mut command = system("dotnet");
    command.arg(tests()).arg(bundles.path());
    let said = run(command.env("LD_LIBRARY_PATH", libraries()));
    assert!(said.contains("Dawnbreaker") && said.ends_with("passed\n"));
}

#[test]
fn the_example_shows_what_the_painter_does() {
    if ["dotnet", "sdl2-config", "xvfb-run"].map(is_installed) == [true; 3] {
        let example = BUILT.join("Reveal/debug/Reveal.dll");
        assert_reveals(&["dotnet".as_ref(), example.as_ref()]);
    }
}

#[test]
fn the_samples_of_the_manual_are_those_that_run() {
    let words = |text: &str| text.split_whitespace().collect::<String>();
    let tested = fs::read_to_string(root().join("bindings/csharp/Tests/Manual.cs")).unwrap();
    for sample in samples("docs/hosts/csharp.md", "csharp") {
        assert!(words(&tested).contains(&words(&sample)), "{sample}");
    }
}
