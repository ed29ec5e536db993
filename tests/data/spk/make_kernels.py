"""Writes the made-up kernels in the current folder with CSPICE, and the states that it reads back.

The tests use the committed output, and do not run this. It needs spiceypy.
"""
import ctypes
import struct
from pathlib import Path

import numpy as np
import spiceypy as spice
from spiceypy.utils.libspicehelper import libspice

EARTH, MU, START = 399, 398600.4418, 8e8
random = np.random.default_rng(1)
queries = []


def orbit(times):
    return np.array([spice.conics([7000, 0.2, 0.9, 1, 2, 3, START, MU], t) for t in times])


def uneven_times(count):
    return START + np.cumsum(random.integers(40, 80, count)).astype(float)


def ask(target, edges, centre=EARTH):
    """At both ends, on and halfway between some edges, round the hundredth, and at random."""
    picks = [i for i in (0, 1, len(edges) // 2, 98, 99, len(edges) - 2) if i < len(edges) - 1]
    times = {edges[-1], *random.uniform(edges[0], edges[-1], 6)}
    for i in picks:
        times |= {edges[i], (edges[i] + edges[i + 1]) / 2}
    queries.extend((target, centre, float(t)) for t in sorted(times))


def chebyshev(handle, target, kind, degree, frame="J2000"):
    edges = START + 900.0 * np.arange(5)
    x = np.cos(np.linspace(0, np.pi, 40))
    fits = [np.polynomial.chebyshev.chebfit(x, orbit(t + 450 * (x + 1)), degree) for t in edges[:-1]]
    series = np.concatenate([fit.T[: 3 if kind == 2 else 6].ravel() for fit in fits])
    write = spice.spkw02 if kind == 2 else spice.spkw03
    write(handle, target, EARTH, frame, edges[0], edges[-1], "x", 900, 4, degree, series, START)
    ask(target, edges)


def samples(handle, target, kind, degree, count):
    times = uneven_times(count)
    write = spice.spkw09 if kind == 9 else spice.spkw13
    write(handle, target, EARTH, "J2000", times[0], times[-1], "x", degree, count, orbit(times), times)
    ask(target, times)


def differences(handle, target, kind, terms, count):
    """The tables are random, so that every term counts and no two records agree."""
    times = uneven_times(count + 1)
    records = []
    for time, state in zip(times[1:], orbit(times[1:])):
        orders = random.integers(1, terms, 3)
        records += [time, *np.cumsum(random.uniform(40, 80, terms)), *state[[0, 3, 1, 4, 2, 5]]]
        records += [*random.normal(0, 1e-3, 3 * terms), max(orders) + 1, *orders]

    def integer(value):
        return ctypes.byref(ctypes.c_int(value))

    def doubles(*values):
        return (ctypes.c_double * len(values))(*values)

    # These two writers have only their Fortran interface.
    write, size = (libspice.spkw01_, []) if kind == 1 else (libspice.spkw21_, [integer(4 * terms + 11)])
    write(integer(handle), integer(target), integer(EARTH), b"J2000", doubles(times[0]),
          doubles(times[-1]), b"x", integer(count), *size, doubles(*records), doubles(*times[1:]), 5, 1)
    assert not spice.failed()
    ask(target, times)


def still(handle, target, centre, start, end, x, frame="J2000"):
    spice.spkw02(handle, target, centre, frame, start, end, "x", end - start, 1, 0, [x, 0, 0], start)


def write_types(handle):
    chebyshev(handle, -20, 2, 11)
    chebyshev(handle, -21, 2, 1)
    chebyshev(handle, -22, 2, 8, "ECLIPJ2000")
    chebyshev(handle, -30, 3, 9)
    for i, (degree, count) in enumerate([(1, 2), (4, 100), (7, 101), (15, 20)]):
        samples(handle, -90 - i, 9, degree, count)
    for i, (degree, count) in enumerate([(3, 2), (5, 12), (7, 101), (15, 20)]):
        samples(handle, -130 - i, 13, degree, count)
    differences(handle, -10, 1, 15, 100)
    differences(handle, -210, 21, 25, 6)
    differences(handle, -211, 21, 15, 3)
    ask(-22, START + np.array([100.0, 2000.0]), centre=-132)


def write_rules(handle):
    still(handle, 1, 0, 0, 100, 1)  # Two that touch, one inside them, and one after a gap.
    still(handle, 1, 0, 100, 200, 2)
    still(handle, 1, 0, 40, 60, 3)
    still(handle, 1, 0, 300, 400, 4)
    still(handle, 2, 1, 50, 350, 10)
    still(handle, 3, 1, 0, 400, 30)
    still(handle, 4, 5, 0, 400, 1)  # A loop.
    still(handle, 5, 4, 0, 400, -1)
    still(handle, 6, 0, 0, 400, 1, "B1950")
    still(handle, 7, 0, 0, 400, 7)  # Hidden for a while by type 8.
    spice.spkw08(handle, 7, 0, "J2000", 100, 200, "x", 1, 2, np.ones((2, 6)), 100, 100)
    still(handle, 8, 9, 0, 400, 1)  # Linked to nothing else.
    for i in range(40):  # A chain that is too long, and a second record of summaries.
        still(handle, 101 + i, 100 + i, 0, 400, 1)


def write_patch(handle):
    still(handle, 1, 0, 150, 300, 5)


def write_kernel(name, fill):
    Path(name).unlink(missing_ok=True)
    handle = spice.spkopn(name, name, 0)
    fill(handle)
    spice.spkcls(handle)


def write_big_endian(source, name):
    old = Path(source).read_bytes()
    new = bytearray(np.frombuffer(old, "<u8").byteswap().tobytes())

    def convert(layout, offset):
        struct.pack_into(">" + layout, new, offset, *struct.unpack_from("<" + layout, old, offset))

    new[:1024] = old[:1024].replace(b"LTL-IEEE", b"BIG-IEEE")
    convert("2i", 8)
    convert("3i", 76)
    summaries = (struct.unpack_from("<i", old, 76)[0] - 1) * 1024
    for i in range(25):
        convert("6i", summaries + 40 + 40 * i)
    new[summaries + 1024 : summaries + 2048] = old[summaries + 1024 : summaries + 2048]
    Path(name).write_bytes(new)


def read_states(name):
    with spice.KernelPool([name]):
        return [spice.spkgeo(target, t, "J2000", centre)[0].tolist() for target, centre, t in queries]


write_kernel("types.bsp", write_types)
write_kernel("rules.bsp", write_rules)
write_kernel("patch.bsp", write_patch)
write_big_endian("types.bsp", "types_big_endian.bsp")
states = read_states("types.bsp")
assert states == read_states("types_big_endian.bsp")
rows = [",".join(map(repr, [*query, *state])) for query, state in zip(queries, states)]
Path("types.csv").write_text("\n".join(["target,centre,time,x,y,z,vx,vy,vz", *rows, ""]))
