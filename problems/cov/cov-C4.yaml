id: cov-C4
kind: derivation
title: The covariance matrix as one product
level: C
points: 5
tags: [covariance, matrices, derivation]
prompt: |
  $X$ is $n \times 2$, and its row $i$ is the sample $(x_i, y_i)$. The column means are $\bar x$ and $\bar y$, and
  $X_c$ is $X$ less its column means. The sample variances and covariance are

  $$s_{11} = \frac{\sum_i (x_i - \bar x)^2}{n - 1}, \quad s_{12} = \frac{\sum_i (x_i - \bar x)(y_i - \bar y)}{n - 1},
  \quad s_{22} = \frac{\sum_i (y_i - \bar y)^2}{n - 1}.$$

  Show that $S = X_c^T X_c / (n - 1)$ is $\begin{pmatrix} s_{11} & s_{12} \\ s_{12} & s_{22} \end{pmatrix}$.

  Five steps earn a point each: what $X_c$ holds; each of the three different entries of $X_c^T X_c$ as a sum
  over the samples; and the step from there to $S$. Write one step a line: `Xc^T Xc`, `sum_i (x_i - xbar)^2`,
  `(Xc^T Xc)_12`, `[[a, b], [c, d]]` and LaTeX all work.
hints:
  - Write down row $i$ of $X_c$.
  - Entry $(j, k)$ of $X_c^T X_c$ is column $j$ of $X_c$ dotted with column $k$.
  - Divide each of the sums by $n - 1$, and compare with the definitions.
explanation: |
  Row $i$ of $X_c$ is $(x_i - \bar x, y_i - \bar y)$. Entry $(j, k)$ of $X_c^T X_c$ is the dot product of columns
  $j$ and $k$, so the entries are $\sum_i (x_i - \bar x)^2$, $\sum_i (x_i - \bar x)(y_i - \bar y)$ twice, and
  $\sum_i (y_i - \bar y)^2$. Dividing by $n - 1$ gives $s_{11}$, $s_{12}$ and $s_{22}$. The same product works for
  any number of features.

symbols:
  x: {shape: [n]}
  y: {shape: [n]}
  X: {shape: [n, 2]}
  Xc: {shape: [n, 2], aliases: [X_c, X_C, Xtilde]}
  mu: {shape: [2]}
  S: {shape: [2, 2]}
  s: {shape: [2, 2], domain: symmetric}
assume:
  - X = [x, y] and mu = mean(X) and Xc_ij = X_ij - mu_j and S = Xc^T Xc / (n - 1)
  - s_11 = sum_i (x_i - xbar)^2 / (n - 1)
  - s_12 = sum_i (x_i - xbar) (y_i - ybar) / (n - 1)
  - s_22 = sum_i (y_i - ybar)^2 / (n - 1)
goal: S = [[s_11, s_12], [s_12, s_22]]
names: {Var(x): s_11, Var(y): s_22, "Cov(x, y)": s_12, "Cov(y, x)": s_12}
milestones:
  - name: What Xc holds
    shows: ["[x_i - xbar, y_i - ybar]", "[x - xbar, y - ybar]", X_ij - mu_j, sum_i (x_i - xbar) (y_i - ybar)]
    hint: Write down a row or the columns of Xc.
  - {name: The first diagonal entry as a sum, shows: [sum_i (x_i - xbar)^2], hint: Multiply the first column by itself.}
  - {name: The off-diagonal entry as a sum, shows: [sum_i (x_i - xbar) (y_i - ybar)], after: [What Xc holds]}
  - {name: The second diagonal entry as a sum, shows: [sum_i (y_i - ybar)^2], after: [What Xc holds]}
  - name: From the sums to S
    after: [The first diagonal entry as a sum, The off-diagonal entry as a sum, The second diagonal entry as a sum]
    shows: [S = s, Xc^T Xc = (n - 1) s, S_22 = sum_i (y_i - ybar)^2 / (n - 1)]
    hint: Divide by n − 1, and say what each entry then is.
