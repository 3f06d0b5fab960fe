using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Record = System.Collections.Generic.Dictionary<string, object>;

namespace HexTerrain
{
    /// <summary>A build's cells, entities and rules. Searches see only the cells that are loaded.</summary>
    public sealed class HexMap
    {
        const int Version = 1;
        public readonly Dictionary<Hex, HexCell> Cells = new Dictionary<Hex, HexCell>();
        /// <summary>The file as it was read.</summary>
        public Record Data { get; private set; }
        public HexGrid Grid { get; private set; }
        /// <summary>Names, by id.</summary>
        public Dictionary<int, string> Terrains { get; private set; }
        public List<Record> Entities { get; private set; }
        /// <summary>Of a manifest: give the text of each one's "data" file to AddChunk.</summary>
        public List<Record> Chunks { get; private set; }

        Rules rules; // null in a build from before data files had them
        double lowest = double.PositiveInfinity, highest = double.NegativeInfinity;

        /// <summary>From the text of a .data.json or a manifest.json. The name is for messages.</summary>
        /// <exception cref="InvalidDataException">It is cut short, damaged or newer.</exception>
        public HexMap(string json, string name = "The data file") { Read(json, name, data => ReadHeader(data, name)); }

        /// <summary>Cells that are known already keep what the game changed.</summary>
        public void AddChunk(string json, string name = "The chunk's data") => Read(json, name, AddColumns);

        public HexCell Cell(Hex at) => Cells.TryGetValue(Grid.Wrapped(at), out var cell) ? cell : null;

        public HexCell Neighbor(HexCell cell, int direction) => Cell(cell.At + Hex.Directions[direction]);

        public IEnumerable<HexCell> Within(HexCell centre, int steps) =>
            (from r in Enumerable.Range(-steps, 2 * steps + 1)
             from q in Enumerable.Range(-steps, 2 * steps + 1)
             where Math.Abs(q + r) <= steps
             select Cell(centre.At + new Hex(q, r))).Where(cell => cell != null).Distinct();

        /// <summary>Noise moves cells off the regular grid, so this is the cell whose top is nearest.</summary>
        public HexCell CellAt(Point point) => Cell(Grid.Around(point).OrderBy(at =>
        {
            var cell = Cell(at);
            var gap = Grid.Centre(at) - point;
            if (cell != null) gap += cell.Top - Grid.Centre(cell.At);
            return (gap - Grid.Up * gap.Dot(Grid.Up)).Length;
        }).First());

        /// <summary>The first cell that a downward ray meets, each being a column as high as its top or its water.</summary>
        public HexCell Pick(Point origin, Point direction)
        {
            var step = direction * (Grid.CellSize / 16 / direction.Length);
            var fall = -step.Dot(Grid.Up);
            if (!(fall > Grid.CellSize / 16000)) return null;
            var point = origin + step * Math.Max((origin.Dot(Grid.Up) - highest) / fall, 0);
            for (; point.Dot(Grid.Up) >= lowest - fall; point += step)
            {
                var cell = CellAt(point);
                if (cell != null && point.Dot(Grid.Up) <= SurfaceOf(cell)) return cell;
            }
            return null;
        }

        public bool CanStand(HexCell cell) => rules != null ? rules.Footing(cell) != 0 : (bool)cell.Stored("can_stand");

        /// <summary>Of leaving a cell in a direction. Infinite if that edge is closed.</summary>
        public double Cost(HexCell cell, int direction)
        {
            var next = Neighbor(cell, direction);
            if (next == null) return double.PositiveInfinity;
            if (rules != null) return rules.Cost(cell, direction, next);
            var cost = (double)((object[])cell.Stored("costs"))[direction];
            return cost < 0 ? double.PositiveInfinity : cost;
        }

        /// <summary>The cheapest path, or null.</summary>
        public Route FindPath(HexCell start, HexCell end) => Search.FindPath(this, start, end);

        /// <summary>Each cell in reach and its cost, cheapest first.</summary>
        public List<KeyValuePair<HexCell, double>> MovementRange(HexCell start, double budget) =>
            Search.MovementRange(this, start, Checked(budget, nameof(budget)));

        /// <summary>The first cell that is in the way or behind a wall, or null. The eye's height is in steps.</summary>
        public HexCell SightBlocker(HexCell start, HexCell end, double eyeHeight = 0.5) =>
            Sight.Blocker(this, NeedRules(), start.At, end.At, Checked(eyeHeight, nameof(eyeHeight)));

        public bool CanSee(HexCell start, HexCell end, double eyeHeight = 0.5) => SightBlocker(start, end, eyeHeight) == null;

        public void SetTerrainCost(int terrain, double cost) => NeedRules().TerrainCosts[Known(terrain)] = Checked(cost, nameof(cost));

        public void SetTerrain(HexCell cell, int terrain) { NeedRules(); cell.Terrain = Known(terrain); }

        /// <summary>False blocks a cell, true forces it open, and null leaves it to the ground.</summary>
        public void SetWalkable(HexCell cell, bool? walkable) { NeedRules(); cell.Walkable = walkable; }

        /// <summary>Between two neighbours. False where the ground allows no road.</summary>
        public bool SetRoad(HexCell from, HexCell to, bool isBuilt = true)
        {
            NeedRules();
            var direction = Array.IndexOf(Hex.Directions, Grid.Nearest(to.At, from.At) - from.At);
            if (direction < 0 || isBuilt && !rules.AllowsRoad(from, direction, to)) return false;
            int side = 1 << direction, facing = 1 << (direction + 3) % 6;
            from.Roads = isBuilt ? from.Roads | side : from.Roads & ~side;
            to.Roads = isBuilt ? to.Roads | facing : to.Roads & ~facing;
            return true;
        }

        double SurfaceOf(HexCell cell) => cell.WaterHeight ?? cell.Top.Dot(Grid.Up);

        Rules NeedRules() => rules ?? throw new InvalidOperationException("This build is from before data files had rules: build it again");

        int Known(int terrain) => Terrains.ContainsKey(terrain) ? terrain : throw new ArgumentException($"The map has no terrain {terrain}");

        static double Checked(double number, string name) => number >= 0 ? number : throw new ArgumentOutOfRangeException(name, "It must be 0 or more");

        static void Read(string json, string name, Action<Record> read)
        {
            try
            {
                read((Record)Json.Parse(json ?? throw new InvalidDataException($"{name} is missing")));
            }
            catch (Exception cause) when (cause is FormatException || cause is ArgumentException)
            {
                throw new InvalidDataException($"{name} is cut short, or is not JSON ({cause.Message})", cause);
            }
            catch (Exception cause) when (cause is KeyNotFoundException || cause is InvalidCastException
                || cause is IndexOutOfRangeException || cause is NullReferenceException)
            {
                throw new InvalidDataException($"{name} is damaged, or is not the data of a Hex Terrain build", cause);
            }
        }

        void ReadHeader(Record data, string name)
        {
            if ((double)data["version"] > Version)
                throw new InvalidDataException($"{name} is of version {data["version"]}, newer than this code: update it");
            Data = data;
            Grid = new HexGrid((Record)data["grid"]);
            rules = data.ContainsKey("rules") ? new Rules((Record)data["rules"]) : null;
            Terrains = Records(data["terrains"]).ToDictionary(t => (int)(double)t["id"], t => (string)t["name"]);
            Chunks = data.ContainsKey("chunks") ? Records(data["chunks"]) : new List<Record>();
            Entities = new[] { data }.Concat(Chunks).SelectMany(holder => Records(holder["entities"])).ToList();
            if (!data.ContainsKey("chunks")) AddColumns(data);
        }

        void AddColumns(Record data)
        {
            var columns = (Record)data["cells"];
            var cells = ((object[])columns["q"]).Select((q, index) => new HexCell(Grid, columns, index)).ToList();
            foreach (var cell in cells.Where(cell => !Cells.ContainsKey(cell.At)))
            {
                Cells[cell.At] = cell;
                lowest = Math.Min(lowest, SurfaceOf(cell));
                highest = Math.Max(highest, SurfaceOf(cell));
            }
        }

        static List<Record> Records(object list) => ((object[])list).Cast<Record>().ToList();
    }
}
