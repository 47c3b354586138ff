id: linalg-B4
kind: numeric
title: A basis of the column space
level: B
points: 2
tags: [column space, basis]
prompt: |
  Give a basis of the column space of $A$.

  $$A = \begin{bmatrix} 1 & 2 & 1 \\ 2 & 4 & 3 \\ 3 & 6 & 4 \end{bmatrix}$$
answer: [[1, 2, 3], [1, 3, 4]]
up_to: span
mistakes:
  - answer: [[1, 0, 0], [0, 1, 0]]
    feedback: Those are columns of the reduced matrix. Row operations change the column space, so go back to A.
  - answer: [[1, 2, 0], [0, 0, 1]]
    feedback: Those span the row space.
hints:
  - Row reduction shows which columns depend on earlier ones.
explanation: |
  The second column is twice the first, and the third is no multiple of it. So $(1, 2, 3)$ and $(1, 3, 4)$ are a basis.
