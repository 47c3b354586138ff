id: ch11-B5
kind: text
title: What zero covariance guarantees
level: B
points: 3
tags: [covariance, independence]
prompt: |
  Two features have zero covariance. What does that guarantee, and what does it not guarantee?
  Give an example that shows the difference.
rubric:
  - name: What it guarantees
    claim: There is no linear relationship between the features.
    phrasings:
      - Zero covariance rules out a straight-line trend.
      - The correlation is zero.
    misconceptions:
      - claim: Zero covariance means that the features are constant.
        feedback: That would be zero variance. Both features may vary a great deal.
    examples:
      - answer: It means that the two features are independent.
        met: false
    nudge: What kind of pattern in a scatter plot can covariance detect?
  - name: What it does not guarantee
    claim: Zero covariance does not guarantee independence.
    phrasings:
      - The variables can still be dependent.
      - There can still be a nonlinear relationship.
    misconceptions:
      - claim: The variables are independent.
        feedback: Zero covariance is a weaker statement than that.
    nudge: Could knowing one feature still tell you something about the other?
  - name: An example
    claim: An example is y equal to x squared, with x symmetric about zero.
    phrasings:
      - An example is points on a circle or ring.
      - An example is a symmetric U shape or parabola.
    terms: [circle, ring, parabola, U shape, V shape]
    holds: sum_i x_i answer_i = mean(answer) sum(x)
    over: [-1, 1]
    nudge: Look for a clear pattern whose rising and falling parts cancel.
hints:
  - Covariance has the sign of the slope of the best straight line through the scatter plot.
  - Sketch a scatter plot whose best straight line is flat, yet where $x$ tells you $y$ exactly.
explanation: |
  Zero covariance guarantees that there is no linear relation: the best straight line is flat. It does not
  guarantee independence. Let $x$ be symmetric about 0 and $y = x^2$. Then the covariance is
  $E[x^3] = 0$, although $x$ fixes $y$. Points on a ring are another example.
