id: linalg-C3
kind: parts
title: Diagonalise a matrix
level: C
tags: [eigenvalues, eigenvectors, diagonalising]
prompt: |
  Write $A = PDP^{-1}$, where $D$ is diagonal and has the larger eigenvalue first.

  $$A = \begin{bmatrix} 1 & 2 \\ -1 & 4 \end{bmatrix}$$
parts:
  eigenvalues:
    kind: numeric
    prompt: Give the eigenvalues of $A$, the larger first.
    answer: [3, 2]
    mistakes:
      - answer: [4, 1]
        feedback: The diagonal holds the eigenvalues only if the matrix is triangular.
  D:
    kind: numeric
    prompt: Give $D$.
    answer: [[3, 0], [0, 2]]
    follows: diag(eigenvalues)
  P:
    kind: numeric
    prompt: Give any $P$ that will do.
    points: 2
    answer: [[1, 2], [1, 1]]
    holds:
      - condition: det(answer) != 0
        feedback: P must have an inverse, so its columns must be independent.
      - condition: '[[1, 2], [-1, 4]] answer = answer diag(3, 2)'
        feedback: Each column of P must be an eigenvector, with that of the larger eigenvalue first.
    mistakes:
      - answer: [[1, 1], [2, 1]]
        feedback: Those are the eigenvectors as rows. They belong in the columns.
  trace:
    kind: numeric
    prompt: Use $D$ to find the trace of $A^4$.
    answer: 97
    follows: tr(D^4)
    mistakes:
      - answer: 625
        feedback: Raise each eigenvalue to the power before you add.
hints:
  - The eigenvalues are the values of $t$ for which $\det(A - tI) = 0$.
  - $A^4 = PD^4P^{-1}$, so the eigenvalues of $A^4$ are the fourth powers of those of $A$.
explanation: |
  $\det(A - tI) = (t - 3)(t - 2)$. The null space of $A - 3I$ holds $(1, 1)$, and that of $A - 2I$ holds $(2, 1)$.
  These are the columns of $P$. The trace of $A^4$ is the sum of its eigenvalues, $81 + 16 = 97$.
