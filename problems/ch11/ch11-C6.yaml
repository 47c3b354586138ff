id: ch11-C6
kind: derivation
title: A change of axes keeps lengths
level: C
points: 3
tags: [pca, matrices, proof]
prompt: |
  The columns of the square matrix $U$ are orthonormal principal components, so $U^T U = I$. A sample $x$ has
  coordinates $U^T x$ along them. Show that $\|U^T x\|^2 = \|x\|^2$, one step a line.
hints:
  - The squared length of $y$ is $y^T y$.
  - For a square matrix, $U^T U = I$ also gives $U U^T = I$.
explanation: |
  $\|U^T x\|^2 = x^T U U^T x = x^T x$, because $U^T$ is the inverse of $U$. So turning to the principal axes
  loses none of the variance.
symbols:
  U: {shape: [n, n]}
  x: {shape: [n]}
assume: [U^T U = I]
goal: norm(U^T x)^2 = norm(x)^2
