id: ch11-C3
kind: derivation
title: The direction of greatest variance
level: C
points: 5
tags: [pca, eigenvectors, proof]
prompt: |
  Let $\Sigma$ be an $n \times n$ covariance matrix, so symmetric and positive semidefinite, with eigenvalues
  $\lambda_1 \ge \dots \ge \lambda_n$ and orthonormal eigenvectors $u_1, \dots, u_n$. The variance along a unit vector $w$
  is $w^T \Sigma w$. Show that the unit $w$ that maximises it is an eigenvector of $\Sigma$, and that the maximum is
  the largest eigenvalue. Take either route; each has five steps, worth a point each.

  - **With a Lagrange multiplier $\lambda$:** a Lagrangian $L$; its gradient; the equation that $w$ satisfies; the value
    of $w^T \Sigma w$ there; which solution is best.
  - **In the basis of eigenvectors:** $w$ with coefficients $c_i$; what unit length says of them;
    $w^T \Sigma w$ in terms of them; a bound on it; a $w$ that reaches the bound.

  `w^T Sigma w`, `w'Sw`, `wᵀΣw`, `dL/dw`, `∇L`, `sum_i c_i u_i` and LaTeX all work.
hints:
  - The constraint is $w^T w = 1$. Subtract a multiple of $w^T w - 1$ from what you want to maximise.
  - For a symmetric $\Sigma$, the gradient of $w^T \Sigma w$ is $2 \Sigma w$. What is the gradient of $w^T w$?
  - Once you have an equation for $\Sigma w$, multiply it on the left by $w^T$ and use the constraint.
explanation: |
  With $L = w^T \Sigma w - \lambda (w^T w - 1)$, the gradient is $2 \Sigma w - 2 \lambda w$. It vanishes only if
  $\Sigma w = \lambda w$, and there $w^T \Sigma w = \lambda$. So the best candidate is $u_1$, and the maximum is $\lambda_1$.

  Without calculus, write $w = \sum_i c_i u_i$. Then $\sum_i c_i^2 = 1$, and $w^T \Sigma w = \sum_i \lambda_i c_i^2$ is a
  weighted average of the eigenvalues. It is at most $\lambda_1$, which it reaches at $w = u_1$.
symbols: {w: {shape: [n]}, Sigma: {shape: [n, n], domain: symmetric, aliases: [S]}, lambda: {family: n, scalable: true},
  u: {shape: [n], family: n}, c: {shape: [n]}, U: {shape: [n, n]}, Lambda: {shape: [n, n]}, I: {shape: [n, n], domain: identity}}
assume:
  - U = [u_1, ..., u_n] and Lambda = diag(lambda_1, ..., lambda_n) and c = U^T w
  - U^T U = I and Sigma u_i = lambda_i u_i and Sigma = U Lambda U^T  # the spectral theorem
  - lambda_1 >= ... >= lambda_n >= 0 and lambda <= lambda_1  # no eigenvalue is above the largest
  - w^T w = 1 and w^T Sigma w >= lambda_1  # w is a maximiser, so it does at least as well as u_1
  - grad(w^T Sigma w - lambda (w^T w - 1), w) = 0  # Lagrange's condition
goal: Sigma w = lambda_1 w and w^T Sigma w = lambda_1
choices: [w = ±u_1, w = u_1, lambda = lambda_1, Sigma w = lambda_1 w, c = I_1, c_1 = 1, c_1 = ±1]
names: {largest eigenvalue: lambda_1, largest one: lambda_1, eigenvalue is largest: lambda_1, lambda_max: lambda_1,
  max lambda: lambda_1, max lambda_i: lambda_1, smallest eigenvalue: lambda_n, eigenvalue: lambda, largest eigenvector: u_1,
  maximum: w^T Sigma w, variance: w^T Sigma w, objective: w^T Sigma w, max w^T Sigma w: w^T Sigma w,
  maximiser: w, first principal component: w, max w: w, argmax w^T Sigma w: w, covariance matrix: Sigma,
  maximum variance: w^T Sigma w, constrained maximum: w^T Sigma w, best direction: w, direction of greatest variance: w,
  minimum: lambda_n, gap: lambda_1 - w^T Sigma w, e_1: I_1, sigma^2: w^T Sigma w, Var(X w): w^T Sigma w, Var(w^T x): w^T Sigma w,
  Var(w): w^T Sigma w}
routes:
  multiplier:
    - {name: A Lagrangian, shows: [w^T Sigma w - lambda (w^T w - 1), w^T Sigma w / (w^T w)], hint: Bring in the constraint.}
    - {name: Its gradient, hint: Differentiate with respect to w., shows: [2 Sigma w - 2 lambda w, 2 Sigma w - 2 lambda w = 0,
        2 Sigma w = 2 lambda w, 2 (Sigma w)_1 - 2 lambda w_1, (w^T w) Sigma w - (w^T Sigma w) w]}
    - {name: The equation for w, shows: [Sigma w = lambda w, (Sigma - lambda I) w = 0, Sigma w = (w^T Sigma w) w]}
    - {name: The variance at such a w, shows: [w^T Sigma w = lambda], hint: Work it out from your equation.}
    - {name: The best of the solutions, hint: Every eigenvector is a candidate. Say which gives the maximum.,
        shows: [lambda = lambda_1, w^T Sigma w = lambda_1, Sigma w = lambda_1 w, w = u_1, w = ±u_1]}
  basis:
    - {name: w in the basis of eigenvectors, shows: [w = U c, c = U^T w, u_i^T w]}
    - {name: What unit length says of the coefficients, shows: [c^T c = 1, norm(c) = 1]}
    - {name: The variance in terms of them, shows: [w^T Sigma w = c^T Lambda c], after: [w in the basis of eigenvectors]}
    - {name: A bound on the variance, shows: [w^T Sigma w <= lambda_1, c^T Lambda c <= lambda_1]}
    - {name: A w that reaches the bound, hint: A bound is the maximum only if some unit w reaches it.,
        shows: [w = u_1, w = ±u_1, c = I_1, c_1 = 1, c_1 = ±1, u_1^T Sigma u_1 = lambda_1]}
  gap:
    - {name: The gap below the largest eigenvalue, points: 3, shows: [lambda_1 I - Sigma, lambda_1 c^T c - c^T Lambda c]}
    - {name: A bound on the variance, shows: [w^T Sigma w <= lambda_1]}
    - {name: A w that reaches the bound, shows: [w = u_1, w = ±u_1, u_1^T Sigma u_1 = lambda_1]}
