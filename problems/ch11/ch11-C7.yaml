id: ch11-C7
kind: derivation
title: What a projection leaves behind
level: C
points: 3
tags: [pca, projection, proof]
prompt: |
  Let $w$ be a unit vector. The projection of $x$ onto it is $(w^T x) w$. Show that
  $\|x - (w^T x) w\|^2 = \|x\|^2 - (w^T x)^2$, one step a line.
hints:
  - Give the number $w^T x$ a name, and expand the squared length.
  - Use $w^T w = 1$.
explanation: |
  With $t = w^T x$, $\|x - tw\|^2 = \|x\|^2 - 2t^2 + t^2 w^T w = \|x\|^2 - t^2$. So the direction that keeps the most
  variance is also the one that leaves the least error.
symbols:
  x: {shape: [n]}
  w: {shape: [n]}
assume: [w^T w = 1]
goal: norm(x - (w^T x) w)^2 = norm(x)^2 - (w^T x)^2
