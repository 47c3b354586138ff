id: linalg-B3
kind: numeric
title: A basis of the null space
level: B
points: 2
tags: [null space, basis]
prompt: |
  Give a basis of the null space of $A$.

  $$A = \begin{bmatrix} 1 & 2 & 0 & -1 \\ 2 & 4 & 1 & 1 \end{bmatrix}$$
answer: [[-2, 1, 0, 0], [1, 0, -3, 1]]
up_to: span
mistakes:
  - answer: [[2, 1, 0, 0], [-1, 0, 3, 1]]
    feedback: An entry changes sign when it moves to the other side of its equation.
  - answer: [[1, 2, 0, -1], [0, 0, 1, 3]]
    feedback: Those span the row space. The null space is what they are orthogonal to.
hints:
  - Reduce the matrix, and see which columns have no pivot.
  - Set one free variable to 1 and the other to 0, and solve. Then swap their parts.
explanation: |
  The reduced rows say $x_1 = -2x_2 + x_4$ and $x_3 = -3x_4$. The free variables $x_2$ and $x_4$ give
  $(-2, 1, 0, 0)$ and $(1, 0, -3, 1)$.
