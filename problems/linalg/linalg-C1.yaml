id: linalg-C1
kind: numeric
title: A matrix whose square is zero
level: C
points: 2
tags: [null space, examples]
prompt: The only number whose square is zero is zero. Give a $2 \times 2$ matrix $A$, other than zero, with $A^2 = 0$.
answer: [[0, 1], [0, 0]]
holds:
  - condition: answer != 0
    feedback: That is the zero matrix.
  - condition: answer^2 = 0
    feedback: Its square is not zero. Multiply it by itself, row by column.
mistakes:
  - answer: [[1, -1], [-1, 1]]
    feedback: Its determinant is zero, which is needed but is not enough.
hints:
  - $A$ must send every vector into its own null space.
  - Let it send $(1, 0)$ to zero. Where may it then send $(0, 1)$?
explanation: |
  Send $(1, 0)$ to zero and $(0, 1)$ to $(1, 0)$. Those images are the columns, so the rows are $(0, 1)$ and $(0, 0)$.
  After two steps, both vectors are at zero.
