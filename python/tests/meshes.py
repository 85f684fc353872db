import numpy as np

CORNERS = np.array([[x, y, z] for x in (0, 1) for y in (0, 1) for z in (0, 1)])
QUADS = np.array([[0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4], [1, 5, 7, 3]])
BOX = np.vstack([QUADS[:, :3], QUADS[:, [0, 2, 3]]])


def boxes(*bounds):
    vertices = [np.add(low, CORNERS * np.subtract(high, low)) for low, high in bounds]
    return np.vstack(vertices).astype(float), np.vstack([BOX + 8 * index for index in range(len(bounds))])


def slotted():
    """A block of about 2 by 2 by 2, with a slot 0.02 wide nearly all through it at x = 1."""
    return boxes(([0, 0, 0], [1, 2, 2]), ([1.02, 0, 0], [2, 2, 2]), ([1, 0, 0], [1.02, 2, 0.02]))


def torus(sides=48):
    u, v = (angles.ravel() for angles in np.meshgrid(*[np.arange(sides) * 2 * np.pi / sides] * 2, indexing="ij"))
    radius = 1 + 0.3 * np.cos(v)
    a = np.arange(sides * sides).reshape(sides, sides)
    b, c, d = np.roll(a, -1, 0), np.roll(a, (-1, -1), (0, 1)), np.roll(a, -1, 1)
    faces = np.vstack([np.stack(corners, -1).reshape(-1, 3) for corners in ((a, b, c), (a, c, d))])
    return np.column_stack([radius * np.cos(u), radius * np.sin(u), 0.3 * np.sin(v)]), faces


def depth(points, vertices, faces):
    """How far each point is inside a hull whose faces look outward."""
    a, b, c = vertices[faces].transpose(1, 0, 2)
    normals = np.cross(b - a, c - a)
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    return ((a * normals).sum(axis=1) - np.asarray(points) @ normals.T).min(axis=1)
