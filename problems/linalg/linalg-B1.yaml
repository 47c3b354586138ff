id: linalg-B1
kind: derivation
title: Solve a system by row reduction
level: B
points: 2
tags: [row reduction, systems]
prompt: |
  This is the augmented matrix of three equations in $x$, $y$ and $z$. Bring it to reduced row echelon form, and
  show at least two matrices before the last.

  $$\begin{bmatrix} 1 & 1 & 1 & 6 \\ 2 & 3 & 1 & 11 \\ 1 & 2 & 2 & 11 \end{bmatrix}$$
start: [[1, 1, 1, 6], [2, 3, 1, 11], [1, 2, 2, 11]]
goal: reduced row echelon form
min_steps: 3
hints:
  - Subtract multiples of the first row to clear the rest of the first column.
  - Do the same with the second row and the second column. Then work upwards from the last row.
explanation: |
  Clearing the first column leaves the rows $(0, 1, -1, -1)$ and $(0, 1, 1, 5)$. Their difference gives $z = 3$, and
  working upwards gives $y = 2$ and $x = 1$. Those are the last column of the reduced form.
