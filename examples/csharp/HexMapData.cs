// Reads a build's .data.json, or the manifest.json and chunk data of a per-chunk build.
// It needs only Json.cs. Positions are in the axes and units of the build's preset.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Record = System.Collections.Generic.Dictionary<string, object>;

public sealed class HexCell
{
    public int Q, R;
    public double Height;
    public double? WaterHeight; // of the surface of a sea or lake
    public bool CanStand;
    public string Terrain;
    public double[] Costs; // of leaving in each direction; -1 if that edge is closed
    public Record Layers; // one that is blank here may be left out
}

public sealed class HexMapData
{
    public readonly Dictionary<(int, int), HexCell> Cells = new Dictionary<(int, int), HexCell>();
    public readonly List<Record> Entities;
    public readonly List<Record> Chunks; // of a manifest: give each one's "data" file to AddCells

    readonly Dictionary<double, string> terrains;
    readonly double[] qStep, rStep, up, toQ, toR, wrapStep;
    readonly bool isPointy;

    public HexMapData(string json)
    {
        var map = (Record)Json.Parse(json);
        if (!map.TryGetValue("version", out var version) || !1.0.Equals(version) || !map.ContainsKey("grid"))
            throw new InvalidDataException("This is not the data of a Hex Terrain build, version 1");
        var grid = (Record)map["grid"];
        qStep = Numbers(grid["q_step"]);
        rStep = Numbers(grid["r_step"]);
        up = Numbers(grid["up"]);
        toQ = Numbers(grid["to_q"]);
        toR = Numbers(grid["to_r"]);
        wrapStep = Numbers(grid["wrap_step"]);
        isPointy = "pointy".Equals(grid["orientation"]);
        terrains = Records(map["terrains"]).ToDictionary(t => (double)t["id"], t => (string)t["name"]);
        Chunks = map.ContainsKey("chunks") ? Records(map["chunks"]) : new List<Record>();
        Entities = Records(map["entities"]);
        Entities.AddRange(Chunks.SelectMany(chunk => Records(chunk["entities"])));
        if (map.ContainsKey("cells")) AddColumns((Record)map["cells"]);
    }

    public void AddCells(string chunkJson) => AddColumns((Record)((Record)Json.Parse(chunkJson))["cells"]);

    /// <summary>The x, y and z of a cell's centre on the grid, at the height of its top.</summary>
    public double[] ToWorld(HexCell cell) =>
        new[] { 0, 1, 2 }.Select(k => cell.Q * qStep[k] + cell.R * rStep[k] + cell.Height * up[k]).ToArray();

    /// <summary>The cell under a point, or null.</summary>
    public HexCell CellAt(double x, double y, double z)
    {
        double q = x * toQ[0] + y * toQ[1] + z * toQ[2], r = x * toR[0] + y * toR[1] + z * toR[2];
        double s = -q - r, nearQ = Math.Round(q), nearR = Math.Round(r), nearS = Math.Round(s);
        double offQ = Math.Abs(nearQ - q), offR = Math.Abs(nearR - r), offS = Math.Abs(nearS - s);
        if (offQ > offR && offQ > offS) nearQ = -nearR - nearS;
        else if (offR > offS) nearR = -nearQ - nearS;
        var column = isPointy ? nearQ + Math.Floor(nearR / 2) : nearQ;
        var laps = wrapStep[0] > 0 ? Math.Floor(column / wrapStep[0]) : 0; // round a map that wraps
        var key = ((int)(nearQ - laps * wrapStep[0]), (int)(nearR - laps * wrapStep[1]));
        return Cells.TryGetValue(key, out var cell) ? cell : null;
    }

    void AddColumns(Record columns)
    {
        for (var i = 0; i < ((object[])columns["q"]).Length; i++)
        {
            Func<object, object> here = column => ((object[])column)[i];
            var layers = ((Record)columns["layers"]).ToDictionary(l => l.Key, l => here(l.Value));
            var cell = new HexCell
            {
                Q = (int)(double)here(columns["q"]),
                R = (int)(double)here(columns["r"]),
                Height = (double)here(columns["height"]),
                WaterHeight = columns.TryGetValue("water_height", out var water) ? (double?)here(water) : null,
                CanStand = (bool)here(columns["can_stand"]),
                Terrain = terrains[(double)layers["terrain"]],
                Costs = Numbers(here(columns["costs"])),
                Layers = layers,
            };
            Cells[(cell.Q, cell.R)] = cell;
        }
    }

    static double[] Numbers(object list) => ((object[])list).Cast<double>().ToArray();

    static List<Record> Records(object list) => ((object[])list).Cast<Record>().ToList();
}
