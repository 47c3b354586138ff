"""An ordinary unittest suite: nothing in it is particular to the grader."""

import unittest

from bounded import Full, Queue


class QueueTest(unittest.TestCase):
    def test_first_in_first_out(self):
        queue = Queue(2)
        queue.put("a")
        queue.put("b")
        self.assertEqual([queue.get(), queue.get()], ["a", "b"])

    def test_holds_exactly_its_capacity(self):
        for capacity in (0, 1, 5):
            with self.subTest(capacity=capacity):
                queue = Queue(capacity)
                for item in range(capacity):
                    queue.put(item)
                with self.assertRaises(Full):
                    queue.put("one more")
                self.assertEqual(len(queue), capacity, "A refused item must not be kept.")

    def test_get_makes_room(self):
        queue = Queue(1)
        queue.put(1)
        queue.get()
        queue.put(2)
        self.assertEqual(queue.get(), 2)

    def test_an_empty_queue_refuses(self):
        with self.assertRaises(IndexError):
            Queue(3).get()
