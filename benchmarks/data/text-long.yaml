# Model-written and model-labelled. Each answer is the essay, which earns no point, with sentences buried in it.
# `buried` is spread evenly through the essay, and `met` says which points the whole answer deserves.
essay: |
  Principal component analysis is one of the oldest tools in statistics, and it is still among the first things that an analyst tries on a new table of numbers.
  Pearson described it in 1901, and Hotelling gave it its present name some thirty years later.
  In our course it came after the chapter on eigenvalues, which was helpful, because the same calculations appear again with a new purpose.
  I will first describe how we used it in the laboratory, and then say what I took from the exercise.
  Our data set held measurements of 178 wines from three vineyards in the north of Italy.
  Each row was one bottle, and each of the thirteen columns was a chemical property such as acidity, alcohol or magnesium.
  Thirteen columns are too many to plot at once, and looking at every pair would have needed seventy-eight separate charts.
  The purpose of the exercise was to get one picture that we could put in a report.
  We began by loading the file and checking that no values were missing.
  Two rows had been typed twice, so we removed the copies before going on.
  My partner drew a histogram of each column, while I wrote the function that does the decomposition.
  The library returns the eigenvalues in ascending order, which is not what we expected, and our first plot was therefore upside down.
  After sorting them properly we drew a scree plot, which shows each eigenvalue against its rank.
  There was a clear elbow after the third value, and the remaining ten were all small.
  A common rule is to keep enough components to explain ninety per cent of the total, but the lecturer warned us that this figure is only a habit.
  Another approach is to hold back some rows and see how well they can be rebuilt.
  We tried both, and they did not quite agree, so we reported the two results side by side.
  The coordinates of a bottle in the new basis are called its scores, and the entries of each eigenvector are called loadings.
  Reading the loadings was the hardest part of the afternoon, since every chemical contributes a little to every component.
  The sign of an eigenvector is arbitrary, so two programs can give mirror images of the same plot and both be right.
  This confused us for a while, because the group at the next desk had a chart that looked like ours turned over.
  In practice most software uses the singular value decomposition, which loses fewer digits to rounding.
  For very large tables there are randomised algorithms that find only the leading few components and are much faster.
  Our table was so small that the whole calculation took less than a millisecond.
  The method has many uses outside chemistry.
  Geneticists apply it to hundreds of thousands of markers, and the resulting picture of Europe looks remarkably like a map.
  In finance it is used on interest rates, where traders speak of level, slope and curvature.
  Climate scientists know it under the name of empirical orthogonal functions, and they use it to study patterns of sea temperature.
  It can also shrink an image, since a few dozen components are often enough for a picture that the eye accepts.
  We tried that at the end of the session with a photograph of the library, and the windows became readable at about forty components.
  The error of such a reconstruction equals the sum of the eigenvalues that were left out.
  I checked this numerically, and the two numbers agreed to twelve decimal places.
  It was satisfying to see a theorem from the lectures come true on the screen.
  There are also some practical matters that the textbook passes over quickly.
  A table with gaps cannot be decomposed directly, so the gaps have to be filled in or the rows dropped.
  Columns that hold categories, such as colour or country, need a different treatment altogether.
  When the result feeds into a later model, the components should be worked out on the training rows alone, or the test is not a fair one.
  We made exactly that mistake in our first attempt, and the demonstrator pointed it out to us.
  Correcting it changed our accuracy by less than one per cent, but I understand why the principle matters.
  It is also wise to save the fitted components, so that new bottles can be placed on the same chart next year.
  If I did the exercise again, I would write the tests before the code, and I would give the axes proper titles from the start.
  I would also like to repeat it on a larger collection, perhaps the handwritten digits that were shown in the lecture.
  Several people in the class found the notation difficult, mainly because some books put the samples in rows and others put them in columns.
  Writing the shape beside every matrix cured most of my own errors.
  The recommended reading was a chapter of about thirty pages, of which the worked examples were the most useful part.
  I did not manage to finish the last two exercises, but I plan to return to them before the examination.
  On the whole I enjoyed this topic more than any other in the term, because it joins algebra to something that can be seen.
  It has also made me more careful when a newspaper prints a colourful chart with two unnamed axes.
  Someone chose what to keep and what to throw away, and the reader is rarely told how much was lost.
answers:
  - problem: ch11-B2
    met: [true, true]
    buried:
      - Covariance is the spread of the data about its mean, so we subtract the mean first.
      - If we do not centre, the first component points from the origin toward the mean.
  - problem: ch11-B2
    met: [true, true]
    buried:
      - Variance is defined by deviations from the average, which is why the average is taken off. Skip that step and PC1 just aims at the middle of the cloud.
  - problem: ch11-B2
    met: [true, false]
    buried:
      - Covariance is the spread of the data about its mean, so we subtract the mean first.
  - problem: ch11-B2
    met: [false, false]
    buried: []
  - problem: ch11-B2
    met: [true, false]
    buried:
      - Covariance is the spread of the data about its mean. Without centring, the first component points toward the mean.
      - What the leading direction really latches on to is whichever column is recorded in the biggest units.
  - problem: ch11-B2
    met: [true, false]
    buried:
      - Covariance is the spread of the data about its mean. Without centring, the first component points toward the mean.
      - Even on uncentred data, the direction of PC1 has nothing to do with where the average lies.
  - problem: ch11-D2
    met: [true, true, true]
    buried:
      - Two classes may differ only along a direction of low variance.
      - PCA is unsupervised, so it throws that direction away.
      - LDA maximises the scatter between classes over the scatter within them.
  - problem: ch11-D2
    met: [true, false, true]
    buried:
      - The decomposition is guided by the class that each sample belongs to.
      - Two classes may differ only along a direction of low variance. PCA ignores the labels. LDA maximises the scatter between classes over the scatter within them.
  - problem: ch11-D2
    met: [true, true, false]
    buried:
      - Two classes may differ only along a direction of low variance. PCA ignores the labels. LDA maximises the scatter between classes over the scatter within them.
      - Fisher's discriminant pays no attention to the spread inside each group.
  - problem: ch11-R3
    met: [true]
    buried:
      - The covariance matrix equals its own transpose, which is why its eigenvectors are perpendicular.
  - problem: ch11-R3
    met: [false]
    buried:
      - The covariance matrix is symmetric.
      - Of course, transposing a covariance matrix usually gives a different matrix.
  - problem: ch11-R3
    met: [false]
    buried:
      - The covariance matrix is symmetric. That is what I used to think, but it is false.
  - problem: ch11-B5
    met: [true, true, true]
    buried:
      - Zero covariance guarantees that two features have no linear relationship.
      - It does not guarantee that they are independent.
      - For example, if x is uniform on [-1, 1] and y = x^2, the covariance is zero although x fixes y.
  - problem: ch11-B5
    met: [true, false, true]
    buried:
      - Zero covariance guarantees no linear relationship. It does not guarantee independence. An example is points on a circle.
      - Once the covariance vanishes, knowing one feature tells you nothing at all about the other.
  - problem: ch11-D1
    met: [true, true, true]
    buried:
      - Points along a spiral are one-dimensional.
      - PCA can only project onto straight lines, so it mixes up the turns.
      - Kernel PCA can follow the curve.
  - problem: ch11-D1
    met: [true, false, true]
    buried:
      - Take points along a spiral. PCA fits only flat, linear subspaces. Kernel PCA can follow the curve.
      - Ordinary PCA has no trouble finding curved surfaces too.
