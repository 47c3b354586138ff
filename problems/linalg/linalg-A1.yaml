id: linalg-A1
kind: numeric
title: A matrix times a vector
level: A
tags: [matrices]
prompt: |
  Work out $Av$.

  $$A = \begin{bmatrix} 2 & 1 \\ -1 & 3 \end{bmatrix}, \quad v = \begin{bmatrix} 4 \\ 2 \end{bmatrix}$$
answer: [10, 2]
mistakes:
  - answer: [6, 10]
    feedback: You went down the columns. Each entry of the result comes from one row of the matrix.
hints:
  - The result is 4 of the first column plus 2 of the second.
explanation: |
  Row by row, $2 \cdot 4 + 1 \cdot 2 = 10$ and $-1 \cdot 4 + 3 \cdot 2 = 2$.
