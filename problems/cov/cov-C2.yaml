id: cov-C2
kind: derivation
title: The eigenvalues in closed form
level: C
points: 4
tags: [covariance, eigenvalues, derivation]
prompt: |
  Let $\Sigma = \begin{pmatrix} \sigma_x^2 & \rho \sigma_x \sigma_y \\ \rho \sigma_x \sigma_y & \sigma_y^2 \end{pmatrix}$.
  Starting from $\det(\Sigma - \lambda I) = 0$, derive

  $$\lambda = \frac{\sigma_x^2 + \sigma_y^2 \pm \sqrt{(\sigma_x^2 - \sigma_y^2)^2 + 4 \rho^2 \sigma_x^2 \sigma_y^2}}{2}.$$

  Four steps earn a point each: the determinant written out; a quadratic equation in $\lambda$; both of its
  roots; and the discriminant in the form above.

  Write one step a line. `sigma_x`, `sx`, `σ_x`, `+-`, `sqrt(...)` and LaTeX all work, and you may name things.
hints:
  - Subtract $\lambda$ from each diagonal entry. The determinant of a 2 × 2 matrix is $ad - bc$.
  - Multiply out and collect the powers of $\lambda$, then use the quadratic formula.
  - $(p + q)^2 - 4pq = (p - q)^2$.
explanation: |
  The determinant is $(\sigma_x^2 - \lambda)(\sigma_y^2 - \lambda) - \rho^2 \sigma_x^2 \sigma_y^2$, so
  $\lambda^2 - (\sigma_x^2 + \sigma_y^2) \lambda + \sigma_x^2 \sigma_y^2 (1 - \rho^2) = 0$. The discriminant is
  $(\sigma_x^2 + \sigma_y^2)^2 - 4 \sigma_x^2 \sigma_y^2 (1 - \rho^2) = (\sigma_x^2 - \sigma_y^2)^2 + 4 \rho^2 \sigma_x^2 \sigma_y^2$.
  A sum of squares is never negative, so both eigenvalues are real.

symbols:
  sigma_x: {domain: positive, aliases: [s_x, sigma_X, sig_x, sigma_1, s_1]}
  sigma_y: {domain: positive, aliases: [s_y, sigma_Y, sig_y, sigma_2, s_2]}
  rho: {}
  lambda: {}
  Sigma: {shape: [2, 2]}
assume:
  - Sigma = [[sigma_x^2, rho sigma_x sigma_y], [rho sigma_x sigma_y, sigma_y^2]]
  - det(Sigma - lambda I) = 0
  - -1 <= rho <= 1
goal: lambda = (sigma_x^2 + sigma_y^2 ± sqrt((sigma_x^2 - sigma_y^2)^2 + 4 rho^2 sigma_x^2 sigma_y^2)) / 2
names:
  discriminant: (sigma_x^2 - sigma_y^2)^2 + 4 rho^2 sigma_x^2 sigma_y^2
  determinant: det(Sigma - lambda I)
  roots: lambda
  var_x: sigma_x^2
  var_y: sigma_y^2
  sigma_xy: rho sigma_x sigma_y
milestones:
  - name: The determinant written out
    shows: [(sigma_x^2 - lambda) (sigma_y^2 - lambda)]
    hint: Write out Σ − λI, and take its determinant.
  - name: A quadratic equation in λ
    shows: [lambda^2, (lambda - (sigma_x^2 + sigma_y^2) / 2)^2]
    hint: Multiply out, and collect the powers of λ.
  - name: Both roots
    shows: [lambda = (trace(Sigma) ± sqrt(trace(Sigma)^2 - 4 det(Sigma))) / 2]
    hint: Solve the quadratic. It has two roots.
  - name: The discriminant in the form asked for
    after: [A quadratic equation in λ]
    shows: [(sigma_x^2 - sigma_y^2)^2]
    hint: Expand what is under the root, and look for a square.
