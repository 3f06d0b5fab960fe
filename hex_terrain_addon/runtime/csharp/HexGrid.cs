// Hex maths, in the axes and units of the build's preset.
using System;
using System.Collections.Generic;
using Record = System.Collections.Generic.Dictionary<string, object>;

namespace HexTerrain
{
    /// <summary>A point or a direction.</summary>
    public struct Point
    {
        public readonly double X, Y, Z;

        public Point(double x, double y, double z) { X = x; Y = y; Z = z; }

        public double Length => Math.Sqrt(Dot(this));
        public double Dot(Point other) => X * other.X + Y * other.Y + Z * other.Z;
        public static Point operator +(Point a, Point b) => new Point(a.X + b.X, a.Y + b.Y, a.Z + b.Z);
        public static Point operator -(Point a, Point b) => a + b * -1;
        public static Point operator *(Point a, double k) => new Point(a.X * k, a.Y * k, a.Z * k);

        /// <summary>From a list of three numbers in the data, such as an entity's position.</summary>
        public static Point From(object list)
        {
            var numbers = (object[])list;
            return new Point((double)numbers[0], (double)numbers[1], (double)numbers[2]);
        }
    }

    /// <summary>Axial coordinates.</summary>
    public struct Hex : IEquatable<Hex>
    {
        public static readonly Hex[] Directions =
            { new Hex(1, 0), new Hex(1, -1), new Hex(0, -1), new Hex(-1, 0), new Hex(-1, 1), new Hex(0, 1) };

        public readonly int Q, R;

        public Hex(int q, int r) { Q = q; R = r; }

        /// <summary>Steps from the origin.</summary>
        public int Length => Math.Max(Math.Max(Math.Abs(Q), Math.Abs(R)), Math.Abs(Q + R));
        public static Hex operator +(Hex a, Hex b) => new Hex(a.Q + b.Q, a.R + b.R);
        public static Hex operator -(Hex a, Hex b) => new Hex(a.Q - b.Q, a.R - b.R);
        public static Hex operator *(Hex a, int k) => new Hex(a.Q * k, a.R * k);
        public bool Equals(Hex other) => Q == other.Q && R == other.R;
        public override bool Equals(object other) => other is Hex && Equals((Hex)other);
        public override int GetHashCode() => unchecked(Q * 92821 + R);
        public override string ToString() => $"({Q}, {R})";

        /// <summary>From a list of two numbers in the data, such as an entity's cell.</summary>
        public static Hex From(object list) => new Hex((int)(double)((object[])list)[0], (int)(double)((object[])list)[1]);

        /// <summary>Both ends included. The nudge keeps a line along borders on one side of them.</summary>
        public static List<Hex> Line(Hex from, Hex to)
        {
            var gap = to - from;
            var line = new List<Hex>();
            for (var index = 0; index <= gap.Length; index++)
            {
                var along = (double)index / Math.Max(gap.Length, 1);
                line.Add(from + Round(gap.Q * along + 1e-7, gap.R * along + 2e-7));
            }
            return line;
        }

        static Hex Round(double q, double r)
        {
            var near = new Hex((int)Math.Round(q), (int)Math.Round(r));
            double offQ = q - near.Q, offR = r - near.R;
            return near + (Math.Abs(offQ) >= Math.Abs(offR)
                ? new Hex((int)Math.Round(offQ + offR / 2), 0)
                : new Hex(0, (int)Math.Round(offR + offQ / 2)));
        }
    }

    public sealed class HexGrid
    {
        public readonly double CellSize;
        public readonly bool IsPointy;
        public readonly Point Up;
        /// <summary>Leads once round a map that wraps. Otherwise it is zero.</summary>
        public readonly Hex WrapStep;
        readonly Point qStep, rStep, toQ, toR;

        internal HexGrid(Record plain)
        {
            CellSize = (double)plain["cell_size"];
            IsPointy = "pointy".Equals(plain["orientation"]);
            Up = Point.From(plain["up"]);
            WrapStep = Hex.From(plain["wrap_step"]);
            qStep = Point.From(plain["q_step"]);
            rStep = Point.From(plain["r_step"]);
            toQ = Point.From(plain["to_q"]);
            toR = Point.From(plain["to_r"]);
        }

        /// <summary>On the regular grid, at a height of 0.</summary>
        public Point Centre(Hex cell) => qStep * cell.Q + rStep * cell.R;

        /// <summary>The four cells round a point, of which one holds it.</summary>
        public Hex[] Around(Point point)
        {
            var first = new Hex((int)Math.Floor(point.Dot(toQ)), (int)Math.Floor(point.Dot(toR)));
            return new[] { first, first + new Hex(1, 0), first + new Hex(0, 1), first + new Hex(1, 1) };
        }

        public Hex Wrapped(Hex cell) => Back(cell, IsPointy ? cell.Q + (cell.R >> 1) : cell.Q, 1);

        /// <summary>The cell as seen from another, by the shorter way round.</summary>
        public Hex Nearest(Hex cell, Hex to) =>
            Back(cell, 2 * (cell.Q - to.Q) + (IsPointy ? cell.R - to.R : 0) + WrapStep.Q, 2);

        public int Distance(Hex a, Hex b) => (Nearest(a, b) - b).Length;

        Hex Back(Hex cell, double place, int placesPerColumn) =>
            WrapStep.Q == 0 ? cell : cell - WrapStep * (int)Math.Floor(place / (placesPerColumn * WrapStep.Q));
    }
}
