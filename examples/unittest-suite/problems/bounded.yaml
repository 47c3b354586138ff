id: bounded
kind: code
title: A bounded queue
prompt: |
  In `bounded.py`, write a class `Queue(capacity)` that gives items back in the order in which they came.

  - `put(item)` adds one, or raises your own exception `Full` if there is no room.
  - `get()` removes and returns the oldest, or raises `IndexError` if there is none.
  - `len(queue)` is how many it holds.
module: bounded
tests: bounded_tests.py
visible: [test_first_in_first_out]
starter: |
  class Full(Exception):
      pass


  class Queue:
      def __init__(self, capacity):
          raise NotImplementedError
