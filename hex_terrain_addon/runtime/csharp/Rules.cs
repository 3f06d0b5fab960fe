// What a move costs. Nothing is kept, so a changed cell counts at once.
using System;
using System.Collections.Generic;
using System.Linq;
using Record = System.Collections.Generic.Dictionary<string, object>;

namespace HexTerrain
{
    sealed class Rules
    {
        const int AllSides = 63;
        public readonly Dictionary<int, double> TerrainCosts;
        public readonly double WallSteps;
        public readonly double[] LandformSteps;
        readonly double roadCost, slopeCost, hillsCost, riverCost, cliffSteps;
        readonly double[] steepLandforms;

        public Rules(Record plain)
        {
            TerrainCosts = ((object[])plain["terrain_costs"]).Cast<object[]>()
                .ToDictionary(pair => (int)(double)pair[0], pair => (double)pair[1]);
            WallSteps = (double)plain["wall_steps"];
            LandformSteps = ((object[])plain["landform_steps"]).Cast<double>().ToArray();
            steepLandforms = ((object[])plain["steep_landforms"]).Cast<double>().ToArray();
            roadCost = (double)plain["road_cost"];
            slopeCost = (double)plain["slope_cost"];
            hillsCost = (double)plain["hills_cost"];
            riverCost = (double)plain["river_cost"];
            cliffSteps = (double)plain["cliff_steps"];
        }

        /// <summary>A bit for each side from which a cell can be entered.</summary>
        public int Footing(HexCell cell)
        {
            if (cell.Walkable != null) return cell.Walkable.Value ? AllSides : 0;
            if (cell.Level > cell.Elevation || cell.Obstacle != null) return 0;
            if (Array.IndexOf(steepLandforms, (double)cell.Landform) >= 0) return cell.Roads;
            if (cell.Rivers == 0) return AllSides;
            var sides = cell.Roads;
            for (var turn = 0; turn < 5; turn++) // each road spreads along its bank, until it meets the river
                sides = (sides | sides << 1 | sides >> 1 | sides << 5 | sides >> 5) & AllSides & ~cell.Rivers;
            return sides;
        }

        public double Cost(HexCell from, int direction, HexCell to)
        {
            var climb = Math.Abs(to.Level - from.Level);
            var hasFooting = Has(Footing(from), direction) && Has(Footing(to), (direction + 3) % 6);
            if (!hasFooting || climb >= cliffSteps || from.HasSolidWall(direction)) return double.PositiveInfinity;
            var cost = TerrainCosts.TryGetValue(to.Terrain, out var listed) ? listed : 1;
            if (to.Landform != 0) cost += hillsCost;
            if (Has(from.EdgeRivers, direction)) cost += riverCost;
            if (Has(from.Roads, direction)) cost = roadCost;
            return cost + climb * slopeCost;
        }

        public bool AllowsRoad(HexCell from, int direction, HexCell to) =>
            from.Level == from.Elevation && to.Level == to.Elevation
            && Math.Abs(to.Level - from.Level) < cliffSteps && !Has(from.Rivers, direction);

        static bool Has(int mask, int direction) => (mask >> direction & 1) != 0;
    }
}
