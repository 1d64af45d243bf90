"""The module inside a process: signals, the GIL, fork, torch, shutdown, memory."""

import importlib.util

import pytest

needs_torch = pytest.mark.skipif(importlib.util.find_spec("torch") is None, reason="torch is not installed")


def test_other_threads_run_and_ctrl_c_stops_one_very_long_document(python, story):
    # The text takes many minutes to parse. A second thread sends the signal once the parse has used CPU
    # time, which it can only see if the GIL is free.
    script = """
import os, signal, sys, threading, time, danwa
signal.signal(signal.SIGINT, signal.default_int_handler)
parser = danwa.Parser(threads=2)
before = parser.parse(sys.argv[1])
book = danwa.Document((sys.argv[1] + "\\n\\n") * 250_000)
def interrupt(start):
    while time.process_time() < start + 0.3:
        time.sleep(0.01)
    os.kill(os.getpid(), signal.SIGINT)
for call in (parser.parse, lambda text: next(parser.pipe([text]))):
    sender = threading.Thread(target=interrupt, args=(time.process_time(),))
    sender.start()
    try:
        call(book)
    except KeyboardInterrupt:
        sender.join()
        print("stopped", parser.parse(sys.argv[1]) == before)
"""
    assert python(script, story) == "stopped True\n" * 2


def test_a_fork_works_while_another_thread_parses(python, story):
    script = """
import multiprocessing, sys, threading, danwa
text = sys.argv[1] * 3
expected = danwa.parse(text)
threading.Thread(target=danwa.parse, args=(text * 30,)).start()
with multiprocessing.get_context("fork").Pool(2) as pool:
    print(pool.map(danwa.parse, [text] * 4) == [expected] * 4)
"""
    assert python(script, story) == "True\n"


def test_the_interpreter_ends_cleanly_under_a_parsing_daemon_thread(python):
    script = """
import threading, time, danwa
class Slow:
    def __del__(self, sleep=time.sleep):
        sleep(0.2)
def forever():
    while True:
        parser.parse("We left because it rained.")
parser = danwa.Parser()
threading.Thread(target=forever, daemon=True).start()
time.sleep(0.05)
time.lingering = Slow()
print("done")
"""
    assert python(script) == "done\n"


@needs_torch
@pytest.mark.slow
@pytest.mark.parametrize("imports", ["torch, danwa", "danwa, torch"])
def test_torch_may_come_before_or_after(imports, python, story):
    import danwa

    script = f"""
import sys, {imports}
print(int((torch.ones(64, 64) @ torch.ones(64, 64)).sum()))
print(danwa.parse(sys.argv[1]).to_json())
"""
    assert python(script, story) == f"262144\n{danwa.parse(story).to_json()}\n"


def test_streaming_holds_no_document(python):
    script = """
import gc, resource, danwa
gc.disable()
parser = danwa.Parser(threads=2)
def peak(count):
    for document in parser.pipe(" " * 20_000 + ("Hi." if n % 50 == 0 else "") for n in range(count)):
        document.nodes, document.text
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
few = peak(200)
print(peak(2000) - few)
"""
    assert int(python(script)) < 10  # MiB; the texts come to 38.
