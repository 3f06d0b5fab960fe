using System;
using Record = System.Collections.Generic.Dictionary<string, object>;

namespace HexTerrain
{
    /// <summary>There is one object for each cell, so cells can be compared and used as keys.</summary>
    public sealed class HexCell
    {
        public readonly Hex At;
        /// <summary>The middle of its ground.</summary>
        public readonly Point Top;
        /// <summary>The same, or the middle of a bridge that is off the centre.</summary>
        public readonly Point Stand;
        /// <summary>Of the sea or lake over it.</summary>
        public readonly double? WaterHeight;
        /// <summary>In steps: of its ground, and of that or the water over it.</summary>
        public readonly int Elevation, Level;
        /// <summary>0 none, 1 hills, 2 mountain, 3 dunes, 4 mesa, 5 volcano.</summary>
        public readonly int Landform;
        /// <summary>A bit for each direction.</summary>
        public readonly int Rivers, EdgeRivers, Walls;
        public int Roads { get; internal set; }
        public int Terrain { get; internal set; }
        /// <summary>False blocks the cell, true forces it open, and null leaves it to the ground.</summary>
        public bool? Walkable { get; internal set; }

        internal readonly double? Obstacle; // its top, in steps
        readonly Record columns;
        readonly int index;

        internal HexCell(HexGrid grid, Record columns, int index)
        {
            this.columns = columns;
            this.index = index;
            At = new Hex((int)(double)Stored("q"), (int)(double)Stored("r"));
            Top = Stored("top") != null ? Point.From(Stored("top")) : grid.Centre(At) + grid.Up * (double)Stored("height");
            Stand = Built("bridge") != null ? Point.From(Built("bridge")) : Top;
            WaterHeight = (double?)Stored("water_height");
            Elevation = (int)(double)Layer("elevation");
            Level = Math.Max(Elevation, (int)((double?)Layer("water") ?? Elevation));
            Terrain = (int)(double)Layer("terrain");
            Walkable = (bool?)Layer("walkable");
            Landform = (int)((double?)Built("landform") ?? 0);
            Rivers = (int)((double?)Built("rivers") ?? 0);
            EdgeRivers = (int)((double?)Built("edge_rivers") ?? 0);
            Roads = (int)((double?)Built("roads") ?? 0);
            Walls = (int)((double?)Built("walls") ?? 0);
            Obstacle = (double?)Built("obstacle");
        }

        /// <summary>Any layer's value as it was exported. Numbers are doubles. Null if blank everywhere.</summary>
        public object Layer(string name) => ValueIn((Record)columns["layers"], name);

        public override string ToString() => $"HexCell {At}";

        // A road or a river makes a gate.
        internal bool HasSolidWall(int direction) => ((Walls & ~(Roads | Rivers)) >> direction & 1) != 0;

        internal object Stored(string column) => ValueIn(columns, column);

        object Built(string name) => columns.ContainsKey("built") ? ValueIn((Record)columns["built"], name) : null;

        object ValueIn(Record group, string name) => group.TryGetValue(name, out var column) ? ((object[])column)[index] : null;
    }
}
