from collections import deque


class Full(Exception):
    pass


class Queue:
    def __init__(self, capacity):
        self._capacity = capacity
        self._items = deque()

    def put(self, item):
        if len(self._items) == self._capacity:
            raise Full
        self._items.append(item)

    def get(self):
        return self._items.popleft()

    def __len__(self):
        return len(self._items)
