id: cov-C9
kind: derivation
title: The variance of a sum
level: C
points: 3
tags: [covariance, variance, proof]
prompt: |
  Let $X$ and $Y$ be random variables. Show that
  $\operatorname{Var}(X + Y) = \operatorname{Var}(X) + 2 \operatorname{Cov}(X, Y) + \operatorname{Var}(Y)$.
  Write one step a line, with `E[X]` for an expectation.
hints:
  - Start from $\operatorname{Var}(Z) = E[(Z - E[Z])^2]$, with $Z = X + Y$.
  - Name the two deviations $X - E[X]$ and $Y - E[Y]$, and expand the square of their sum.
explanation: |
  With $U = X - E[X]$ and $V = Y - E[Y]$, the variance of the sum is $E[(U + V)^2] = E[U^2] + 2 E[UV] + E[V^2]$.
  That is $w^T \Sigma w$ for $w = (1, 1)$.
symbols:
  X: {domain: random}
  Y: {domain: random}
goal: Var(X + Y) = Var(X) + 2 Cov(X, Y) + Var(Y)
