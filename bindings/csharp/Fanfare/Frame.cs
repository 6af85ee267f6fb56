using System;

namespace Fanfare;

/// <summary>An action on offer, and where it is drawn, in the units given to <see cref="Stage.Resize"/>.</summary>
/// <param name="Action">What to pass to <see cref="Stage.Activate"/>.</param>
/// <param name="Label">The words on it.</param>
/// <param name="X">Its left edge.</param>
/// <param name="Y">Its top edge.</param>
/// <param name="Width">Its width.</param>
/// <param name="Height">Its height.</param>
public readonly record struct Button(string Action, string Label, double X, double Y, double Width, double Height);

/// <summary>What is on the stage, beside its picture.</summary>
public readonly unsafe ref struct Frame
{
    private readonly RawFrame* raw;
    private readonly Strings strings;

    internal Frame(RawFrame* raw, Strings strings)
    {
        this.raw = raw;
        this.strings = strings;
    }

    /// <summary>Nothing is drawn.</summary>
    public bool IsEmpty => raw->IsEmpty;

    /// <summary>The length of one stage unit, in the units given to <see cref="Stage.Resize"/>.</summary>
    public double Scale => raw->StageScale;

    /// <summary>How many actions are on offer, with or without a button.</summary>
    public int ActionCount => (int)raw->ActionCount;

    /// <summary>How many buttons are drawn.</summary>
    public int ButtonCount => (int)raw->ButtonCount;

    /// <summary>One of the actions on offer.</summary>
    public string Action(int index) =>
        (uint)index < raw->ActionCount ? strings.Name(raw->Actions[index]) : throw new ArgumentOutOfRangeException(nameof(index));

    /// <summary>One of the buttons, back to front.</summary>
    public Button Button(int index)
    {
        RawButton button = new Items<RawButton>((void**)raw->Buttons, raw->ButtonCount)[index];
        var (x, y) = (raw->StageX + button.X * Scale, raw->StageY + button.Y * Scale);
        return new(strings.Name(button.Action), strings.Name(button.Label), x, y, button.Width * Scale, button.Height * Scale);
    }

    /// <summary>The value of the newest moment's curve of that name, or null while none has it.</summary>
    public double? Curve(string name)
    {
        (long play, double? value) newest = (0, null);
        foreach (RawCurve curve in new Items<RawCurve>((void**)raw->Curves, raw->CurveCount))
        {
            if (curve.Play > newest.play && strings.Name(curve.Name) == name) newest = (curve.Play, curve.Value);
        }
        return newest.value;
    }

    /// <summary>Converts a point of the window to stage units, for a fact or an anchor.</summary>
    public (double X, double Y) ToStage(double x, double y) => ((x - raw->StageX) / Scale, (y - raw->StageY) / Scale);

    internal string? ActionAt(double x, double y)
    {
        for (int i = ButtonCount - 1; i >= 0; i--)
        {
            Button button = Button(i);
            if (x >= button.X && x < button.X + button.Width && y >= button.Y && y < button.Y + button.Height) return button.Action;
        }
        return null;
    }
}
