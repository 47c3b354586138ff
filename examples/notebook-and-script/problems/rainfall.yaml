id: rainfall
kind: code
title: Rain by town
prompt: |
  `data/rain.csv` gives made-up monthly rainfall for three towns. Some readings are missing. In a notebook:

  1. Read it into `rain`, leaving out the rows with no reading.
  2. Set `means` to a Series of each town's mean reading, wettest first.
  3. Draw `means` as a bar chart, label the y axis `mm`, and keep the axes in `chart`.
points: 3
files: [data/rain.csv]
tests: rainfall_tests.py
limits: {seconds: 10}
