namespace Fanfare;

public sealed unsafe partial class Stage
{
    private string? pressedAction;

    // A fact has a writer of its own, so that working out one of its fields may call the stage.
    internal Writer FactWriter { get; } = new();

    internal int FactNumber { get; set; }

    /// <summary>Begins a fact of that kind. One with an <paramref name="id"/> is presented only once.</summary>
    public Fact Fact(string kind, string? id = null) => new(this, kind, id);

    /// <summary>Gives any input, written as a line of a script. Returns a fact's play number, or else 0.</summary>
    public long Input(string json) => GiveAsIs(writer.Clear().Raw(json));

    /// <summary>Sets the drawing area, in the units of the game's pointer, and the insets to keep clear.</summary>
    public void Resize(double width, double height, double top = 0, double right = 0, double bottom = 0, double left = 0)
    {
        writer.Input("viewport").Field("width", width).Field("height", height).Key("safe").Raw("{");
        Give(writer.Field("top", top).Field("right", right).Field("bottom", bottom).Field("left", left).Raw("}"));
    }

    /// <summary>Changes the viewer's settings. Those left out stay as they are.</summary>
    public void Configure(
        bool? muted = null, double? volume = null, bool? haptics = null, bool? reducedMotion = null, double? shake = null,
        bool? highContrast = null, bool? alwaysSkippable = null, double? speed = null, string? locale = null)
    {
        writer.Input("settings").Field("muted", muted).Field("volume", volume).Field("haptics", haptics);
        writer.Field("reduced_motion", reducedMotion).Field("shake", shake).Field("high_contrast", highContrast);
        Give(writer.Field("always_skippable", alwaysSkippable).Field("speed", speed).Field("locale", locale));
    }

    /// <summary>Moves a named point that moments can follow, in stage units or in the game's world.</summary>
    public void Move(string anchor, double x, double y, bool isInWorld = false) =>
        Give(writer.Input("move").Field("anchor", anchor).Field("x", x).Field("y", y).Field("world", isInWorld));

    /// <summary>Says where the game's camera looks, before any shake, for layers in the world.</summary>
    /// <param name="x">Of the world's point in the middle of the window.</param>
    /// <param name="y">Of that point.</param>
    /// <param name="zoom">Above 1 is closer.</param>
    /// <param name="rotate">Degrees clockwise.</param>
    /// <param name="unit">The length of a world unit at a zoom of 1, in the units given to <see cref="Resize"/>.</param>
    /// <param name="isYUp">Whether the world's y runs up the screen.</param>
    public void SetCamera(double x, double y, double zoom = 1, double rotate = 0, double unit = 1, bool isYUp = false)
    {
        writer.Input("camera").Field("x", x).Field("y", y).Field("zoom", zoom).Field("rotate", rotate);
        Give(writer.Field("unit", unit / Frame.Scale).Field("y_up", isYUp));
    }

    /// <summary>The pointer went down there. A press that is not on a button skips when it is held.</summary>
    /// <returns>Whether it is on a button, so that the game should ignore it.</returns>
    public bool Press(double x, double y)
    {
        pressedAction = Frame.ActionAt(x, y);
        if (pressedAction is null) Give(writer.Input("press"));
        return pressedAction is not null;
    }

    /// <summary>The pointer came up there. If it is still on the button that it pressed, that action is chosen.</summary>
    public void Release(double x, double y)
    {
        if (pressedAction is not null && pressedAction == Frame.ActionAt(x, y)) Activate(pressedAction);
        pressedAction = null;
        Give(writer.Input("release"));
    }

    /// <summary>Chooses an action, if it is on offer.</summary>
    public void Activate(string action) => Give(writer.Input("activate").Field("action", action));

    /// <summary>Jumps live moments to their settled frame: all, or those of one channel.</summary>
    public void Skip(string? channel = null) => Give(writer.Input("skip").Field("channel", channel));

    /// <summary>Clears what has settled: all, or that of one channel.</summary>
    public void Dismiss(string? channel = null) => Give(writer.Input("dismiss").Field("channel", channel));

    /// <summary>Jumps to the next step of a sequence.</summary>
    public void Advance() => Give(writer.Input("advance"));

    /// <summary>Clears all that is shown or held.</summary>
    public void Cancel() => Give(writer.Input("cancel"));

    /// <summary>Hides and holds moments, as for a pause menu, until <see cref="Resume"/>.</summary>
    public void Interrupt(string? cause = null) => Give(writer.Input("interrupt").Field("cause", cause));

    /// <summary>Closes an interruption.</summary>
    public void Resume(string? cause = null) => Give(writer.Input("resume").Field("cause", cause));

    internal long Give(Writer input) => GiveAsIs(input.Raw("}"));

    private long GiveAsIs(Writer input)
    {
        fixed (byte* json = input.Terminated)
        {
            long play = Native.fanfare_input(handle, now, json);
            return play >= 0 ? play : throw FanfareException.Last();
        }
    }
}
