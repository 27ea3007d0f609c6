"""What placement chooses, from numbers alone."""

import pytest
from gnuradio.gpudsp._accelerate.placement import Block, Link, Machine, Move, place

GPU = Machine(cores=16, has_bus=True, crossing_byte=0.15, call_byte=0.005, round_trip=60_000)
END, LIGHT, HEAVY = Block(0.1), Block(1), Block(50)


def chain(*blocks, stays=(), machine=GPU, sizes=None, time=0.1, **moves):
    """Which inner blocks of a chain move, and the reasons. Those in `stays` have no twin."""
    sizes = sizes or [8] * (len(blocks) - 1)
    links = [Link(k, (k + 1,), size) for k, size in enumerate(sizes)]
    movable = [k for k in range(1, len(blocks) - 1) if k not in stays]
    verdicts = place(blocks, links, [Move([k], time, **moves) for k in movable], machine)
    moved = [k for k, each in zip(movable, verdicts, strict=True) if each.is_moved]
    return moved, " ".join(each.reason for each in verdicts)


def test_heavy_work_moves_and_light_work_does_not_pay_for_the_bus():
    assert chain(END, HEAVY, END) == ([1], "the flowgraph should run 40 times as fast")
    assert chain(END, LIGHT, END) == ([], "its twin would gain too little for crossing the bus")


def test_a_block_that_saves_nothing_moves_to_spare_two_crossings():
    assert chain(END, HEAVY, Block(0), HEAVY, END)[0] == [1, 2, 3]


def test_a_stream_crosses_where_it_is_narrowest():
    free = Block(0.1)
    assert chain(END, free, HEAVY, free, END, sizes=[8, 2, 2, 8])[0] == [2]
    assert chain(END, free, HEAVY, free, END, sizes=[2, 8, 8, 2])[0] == [1, 2, 3]


def test_blocks_that_are_on_the_device_already_save_the_crossings():
    ours = Block(0, is_on_device=True)
    assert chain(ours, LIGHT, ours)[0] == [1]


def test_a_group_must_not_become_the_slowest_stage():
    many = [END, *[LIGHT] * 12, END]
    assert "slowest stage" in chain(*many)[1]
    assert len(chain(*many, machine=GPU._replace(cores=2))[0]) == 12


@pytest.mark.parametrize(("units", "moved"), [(8192, [1]), (512, [])])
def test_an_observer_s_small_buffer_makes_the_round_trips_count(units, moved):
    assert chain(END, HEAVY, Block(0.1, units_under_way=units))[0] == moved


@pytest.mark.parametrize(("is_live", "moved"), [(False, [1, 3]), (True, [3])])
def test_a_live_stream_visits_the_gpu_once(is_live, moved):
    assert chain(Block(0.1, is_live=is_live), HEAVY, LIGHT, Block(90), END, stays=[2])[0] == moved


def test_a_small_part_of_the_work_is_not_worth_moving():
    moved, reason = chain(END, HEAVY, Block(1000), END, stays=[2])
    assert not moved and "too small a part" in reason


def test_what_has_run_stays_where_it_is():
    assert chain(END, LIGHT, END, has_run=True) == ([1], "its group has run there")


@pytest.mark.parametrize(("ends", "moved"), [(False, [1]), (True, [1, 2])])
def test_a_head_follows_the_blocks_before_it(ends, moved):
    assert chain(END, HEAVY, Block(0), END, ends_its_stream=ends)[0] == moved


@pytest.mark.parametrize(("cores", "moved"), [(16, []), (1, [1])])
def test_nothing_moves_if_a_stock_block_would_still_set_the_pace(cores, moved):
    machine = GPU._replace(cores=cores)
    assert chain(END, HEAVY, Block(60), END, stays=[2], machine=machine)[0] == moved


def test_the_gain_is_judged_against_the_slowest_block_that_stays():
    assert chain(END, HEAVY, Block(25), END, stays=[2])[1].endswith("2 times as fast")


def test_a_live_stream_moves_to_spare_the_cpu():
    moved, reason = chain(Block(0.1, is_live=True), HEAVY, Block(60), END, stays=[2])
    assert moved == [1] and reason == "its group should save 43% of the flowgraph's work"
