id: linalg-C2
kind: parts
title: When a shifted matrix is singular
level: C
tags: [determinant, null space, eigenvalues]
prompt: |
  For most numbers $t$, only the zero vector solves $(A - tI)v = 0$. This problem finds the exceptions.

  $$A = \begin{bmatrix} 1 & 2 \\ 3 & 2 \end{bmatrix}$$
parts:
  determinant:
    kind: expression
    prompt: Give $\det(A - tI)$ as a formula in $t$.
    answer: t^2 - 3t - 4
    mistakes:
      - answer: t^2 - 3t + 8
        feedback: Subtract the product of the entries off the diagonal.
  roots:
    kind: numeric
    prompt: For which two values of $t$ is it zero?
    answer: [4, -1]
    order: any
  vector:
    kind: numeric
    prompt: For the larger of them, give a basis of the null space of $A - tI$.
    answer: [2, 3]
    up_to: span
hints:
  - $A - tI$ is $A$ with $t$ taken from each entry on the diagonal.
  - At such a value, one row of $A - tI$ is a multiple of the other, so one equation is enough.
explanation: |
  The determinant is $(1 - t)(2 - t) - 6 = (t - 4)(t + 1)$. At $t = 4$ the first row says $-3x + 2y = 0$, which
  $(2, 3)$ solves. So $Av = 4v$: this is an eigenvector, and 4 is its eigenvalue.
