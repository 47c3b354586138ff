id: tip
kind: code
title: Share a bill
prompt: |
  Write a script that reads a bill and then a number of people, each on a line of its own. It adds a tip of 10%,
  or of the percentage given as its argument, and prints `Each pays 12.50`.
  With fewer than one person, it exits with code 1.
points: 3
tests: tip_tests.py
