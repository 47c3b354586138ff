id: deviations
kind: derivation
title: The sum of squared deviations
prompt: Show that $\sum_i (x_i - \bar x)^2 = \sum_i x_i^2 - n \bar x^2$.
symbols: {x: {shape: [n]}, xbar: {}}
assume: [xbar = (1/n) sum_i x_i]
goal: sum_i (x_i - xbar)^2 = sum_i x_i^2 - n xbar^2
