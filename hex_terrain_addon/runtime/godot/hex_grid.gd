@tool
class_name HexGrid
extends RefCounted
## Hex maths. A cell is a Vector2i of q and r, and a point is the x and z of the build.

const DIRECTIONS: Array[Vector2i] = [
	Vector2i(1, 0), Vector2i(1, -1), Vector2i(0, -1), Vector2i(-1, 0), Vector2i(-1, 1), Vector2i(0, 1)
]

var cell_size: float
var is_pointy: bool
var q_step: Vector2
var r_step: Vector2
var to_q: Vector2
var to_r: Vector2
## Leads once round a map that wraps. Otherwise it is zero.
var wrap_step: Vector2i
var lap_length: float


func _init(plain: Dictionary) -> void:
	cell_size = plain.cell_size
	is_pointy = plain.orientation == "pointy"
	q_step = Vector2(plain.q_step[0], plain.q_step[2])
	r_step = Vector2(plain.r_step[0], plain.r_step[2])
	to_q = Vector2(plain.to_q[0], plain.to_q[2])
	to_r = Vector2(plain.to_r[0], plain.to_r[2])
	wrap_step = Vector2i(int(plain.wrap_step[0]), int(plain.wrap_step[1]))
	lap_length = centre(wrap_step).x


static func steps_between(a: Vector2i, b: Vector2i) -> int:
	var gap := a - b
	return maxi(maxi(absi(gap.x), absi(gap.y)), absi(gap.x + gap.y))


## Both ends included. The nudge keeps a line that runs along borders on one side of them.
static func line(from: Vector2i, to: Vector2i) -> Array[Vector2i]:
	var steps := steps_between(from, to)
	var cells: Array[Vector2i] = []
	for index in steps + 1:
		var along := float(index) / maxi(steps, 1)
		var q := (to.x - from.x) * along + 1e-7
		var r := (to.y - from.y) * along + 2e-7
		var cell := Vector2i(roundi(q), roundi(r))
		q -= cell.x
		r -= cell.y
		if absf(q) >= absf(r):
			cell.x += roundi(q + r / 2)
		else:
			cell.y += roundi(r + q / 2)
		cells.append(from + cell)
	return cells


## On the regular grid.
func centre(cell: Vector2i) -> Vector2:
	return cell.x * q_step + cell.y * r_step


## The four cells round a point, of which one holds it.
func around(point: Vector2) -> Array[Vector2i]:
	var first := Vector2i(floori(point.dot(to_q)), floori(point.dot(to_r)))
	return [first, first + Vector2i(1, 0), first + Vector2i(0, 1), first + Vector2i(1, 1)]


## The column and the row.
func to_offset(cell: Vector2i) -> Vector2i:
	return cell + (Vector2i(floori(cell.y / 2.0), 0) if is_pointy else Vector2i(0, floori(cell.x / 2.0)))


func wrapped(cell: Vector2i) -> Vector2i:
	if not wrap_step.x:
		return cell
	return cell - wrap_step * floori(float(to_offset(cell).x) / wrap_step.x)


## The cell as seen from another, by the shorter way round.
func nearest(cell: Vector2i, to: Vector2i) -> Vector2i:
	if not wrap_step.x:
		return cell
	var half_columns := 2 * (cell.x - to.x) + (cell.y - to.y if is_pointy else 0)
	return cell - wrap_step * floori((half_columns + wrap_step.x) / (2.0 * wrap_step.x))


func distance(a: Vector2i, b: Vector2i) -> int:
	return steps_between(nearest(a, b), b)
