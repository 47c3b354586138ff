# Model-written and model-labelled, and never fitted on. The odd-numbered questions were used to choose the judge's
# rules, and the even-numbered ones only to measure them.
# `reworded` answers are right. `said` is right too, and stays so with the `asides` after it, but not with one of
# `retractions`. `wrong` answers do not make the claim.
- question: The central bank raises interest rates. What happens to borrowing?
  claim: Firms borrow less.
  phrasings: [Demand for loans falls., Fewer loans are taken out.]
  reworded:
    - Businesses will think twice before going to the bank.
    - Credit dried up.
    - A project that only just paid for itself no longer does, so nobody finances it.
    - It gets choked off.
    - Companies would rather fund things out of their own pockets now.
  said: Companies take out fewer loans.
  asides: ["Savers, on the other hand, earn more.", The change does not act at once., Banks pass the rate on within weeks.]
  retractions:
    - On reflection the appetite for credit goes up.
    - Scratch that.
    - In the end, though, they owe just as much new money as before.
    - That is the textbook story, and I believe it is mistaken.
  wrong: [Firms borrow more., The central bank prints money., Prices are set by shops.]
- question: Why does a metal spoon feel colder than a wooden one in the same room?
  claim: Metal conducts heat better than wood.
  phrasings: [Metal draws heat from the hand faster., Wood is an insulator.]
  reworded:
    - Warmth will drain out of your fingers more quickly into steel.
    - Higher k
    - Its free electrons whisk the energy away from your skin.
    - The wooden one barely takes anything from you, so your skin stays warm.
    - It was the thermal conductivity that differed.
  said: The metal is the better conductor of heat.
  asides: [The two spoons are not at different temperatures., Skin senses the flow and not the temperature., Plastic would feel much like the wood.]
  retractions:
    - Having said that, warmth travels through both at the same rate.
    - Sorry, I have that backwards.
    - Timber passes energy along more readily than steel does.
    - Please ignore my first sentence.
  wrong: [The metal is at a lower temperature., Wood conducts heat better., Spoons are shiny.]
- question: What does a vaccine do?
  claim: The immune system makes memory cells.
  phrasings: [The body remembers the pathogen., Long-lived lymphocytes recognise the antigen later.]
  reworded:
    - Your defences will have seen the germ before and know it next time.
    - It is a rehearsal, so the white cells are primed for years.
    - Immunological priming
    - B cells specific to it stuck around afterwards.
    - It gives the body a wanted poster to keep on file.
  said: It makes the body produce memory cells.
  asides: [It does not cause the disease., Antibiotics work in quite another way., Some people get a sore arm.]
  retractions:
    - Nothing of the encounter is kept, however.
    - I take that back.
    - Within a day the body has forgotten the germ entirely.
    - At least that is the myth.
  wrong: [It kills the bacteria directly., It is given with a needle., It weakens the immune system.]
- question: Why is binary search fast?
  claim: Each step halves the range that is left.
  phrasings: [Half of the items are ruled out by each comparison., It takes logarithmic time.]
  reworded:
    - A million entries will need only about twenty looks.
    - O(log n)
    - You peek at the middle and throw one side away, again and again.
    - Doubling the list cost just one more probe.
    - The candidates shrink geometrically.
  said: Every comparison cuts the remaining range in half.
  asides: [A linear search does not do this., The list has to be sorted first., It is no use on a linked list.]
  retractions:
    - Really it only drops a single item per go.
    - Hmm, that can't be right.
    - Thinking again, it walks through the entries one after another.
    - My friend says so, but she is wrong.
  wrong: [It checks every item in turn., Computers are fast., It uses a hash table.]
- question: Why did the League of Nations fail to stop aggression?
  claim: The League had no army.
  phrasings: [It could not enforce its decisions by force., It depended on members for troops.]
  reworded:
    - It was toothless.
    - All it could do was send stern letters.
    - No soldiers will ever march under its flag.
    - Words and sanctions were its only weapons.
    - Lack of muscle
  said: It had no armed forces of its own.
  asides: [The United States never joined., "Italy did have an army, and used it in Abyssinia.", It met in Geneva.]
  retractions:
    - Its standing troops were large and well equipped.
    - Correction, the opposite is true.
    - Mind you, Geneva commanded twelve divisions.
    - Forget what I just wrote.
  wrong: [Its army was too large., It was founded in 1920., It was run by Germany.]
- question: What happens to a red blood cell in pure water?
  claim: Water enters the cell by osmosis.
  phrasings: [The cell takes up water., The cell swells and bursts.]
  reworded:
    - It will pop.
    - Haemolysis
    - The inside is saltier, so solvent is going to rush across the membrane.
    - It blew up like a balloon.
    - It would gain volume until the membrane gave way.
  said: Water moves into the cell by osmosis.
  asides: [In brine it would shrivel., "A plant cell does not burst, because of its wall.", No energy is needed.]
  retractions:
    - So overall it loses fluid and shrivels.
    - Or so I thought until I checked.
    - The membrane lets nothing through, though.
    - Oops, wrong way round.
  wrong: [The cell shrinks., It turns blue., The cell divides.]
- question: Why does a catalyst speed up a reaction?
  claim: The activation energy is lower.
  phrasings: [It offers an easier pathway., Less energy is needed to react.]
  reworded:
    - The hill that the molecules must climb will be smaller.
    - Smaller Ea
    - Gentler collisions became enough.
    - It stabilises the transition state.
    - It opens a short cut.
  said: It reduces the activation energy.
  asides: [It is not used up., The position of equilibrium stays the same., "Heating works differently, by giving the molecules more energy."]
  retractions:
    - The barrier stays exactly as high as it was.
    - Never mind, that is nonsense.
    - More precisely, it makes the hump taller.
    - I no longer think so.
  wrong: [It heats the mixture., The activation energy is higher., It adds more reactant.]
- question: Why do astronauts float in the space station?
  claim: They are in free fall.
  phrasings: [They fall around the Earth with the station., They and the station accelerate together.]
  reworded:
    - The floor drops away just as fast as they do.
    - They will keep plunging and keep missing the planet.
    - Gravity was the only force on them.
    - Like a lift with its cable cut.
    - Nothing pushes back on their feet as everything drops together.
  said: They are constantly falling freely.
  asides: [Gravity is not zero up there., On the ground the floor holds us up., The station goes round in ninety minutes.]
  retractions:
    - Come to think of it they hang motionless, with nothing pulling on them.
    - Strike that.
    - Engines hold them up all the while, so they never drop.
    - This popular explanation is false.
  wrong: [There is no gravity in space., Their suits are light., There is no air.]
- question: What does a small p-value tell you?
  claim: The data would be unlikely if the null hypothesis were true.
  phrasings: [Such a result is rare under the null., It is evidence against the null hypothesis.]
  reworded:
    - Luck alone will hardly ever give something this extreme.
    - With no real effect you'd have been surprised to see this.
    - H0 looks shaky.
    - The result sat far out in the tail.
    - It's hard to put down to a fluke.
  said: Under the null hypothesis such data would be improbable.
  asides: [It is not the probability that the null is true., It says nothing about the size of the effect., A large one proves little.]
  retractions:
    - In other words, chance alone gives this sort of result most of the time.
    - I got that the wrong way round.
    - So the observations are just what one expects with no effect.
    - But I doubt that this is so.
  wrong: [The null hypothesis is true., The effect is large., The sample was small.]
- question: Why is it wet on the windward side of a mountain?
  claim: Rising air cools.
  phrasings: [Air gets colder as it is forced up., The lifted air reaches its dew point.]
  reworded:
    - The wind will be chilled on its climb.
    - Adiabatic expansion
    - Pushed up the slope, it lost heat and could not hold its moisture.
    - The temperature of the parcel drops with height.
    - Uplift brings on condensation.
  said: The air cools as it rises.
  asides: [On the far side it sinks and warms., The lee is not wet at all., The moisture comes from the sea.]
  retractions:
    - The higher it climbs the hotter it gets.
    - That was a slip.
    - Its temperature never changes on the way up, mind.
    - I withdraw this answer.
  wrong: [Rising air warms., Mountains attract rivers., Trees grow there.]
- question: What is needed for a promise to be a binding contract?
  claim: Each side gives something of value.
  phrasings: [There must be consideration., Both parties exchange something.]
  reworded:
    - A quid pro quo
    - It can't be a mere gift; the other person will have to pay a price.
    - There had to be a bargain, even for a peppercorn.
    - You scratch my back and I scratch yours.
    - Neither gets a free ride.
  said: Both parties must give something of value.
  asides: [It need not be in writing., A gift is not a contract., The court does not ask if the price was fair.]
  retractions:
    - One of them can offer nothing at all and it still binds.
    - Disregard that, I was thinking of something else.
    - Then I remembered that payment is only ever one way.
    - Only joking.
  wrong: [It must be signed in ink., A lawyer must be present., Only one side gives anything.]
- question: Why do two threads that increment a counter lose updates?
  claim: The increment is not atomic.
  phrasings: [One thread can run between the other's read and write., Both threads read the same old value.]
  reworded:
    - Load, add and store are three steps, which will interleave.
    - A race
    - They trampled on each other's half-finished work.
    - The scheduler can cut in midway.
    - Each fetches 5 and each puts back 6.
  said: Incrementing is not an atomic operation.
  asides: [With a lock no update is lost., A single thread does not have the problem., It may show only under load.]
  retractions:
    - It happens in one indivisible step, of course.
    - On second thoughts, no.
    - Nothing can ever come between the load and the store.
    - That claim turns out to be untrue.
  wrong: [The counter overflows., The increment is atomic., Threads are slow.]
- question: Why did dark moths become common in industrial England?
  claim: Birds ate more of the pale moths.
  phrasings: [Dark moths were better hidden from predators., Pale moths were easier to spot on sooty trees.]
  reworded:
    - The light ones will stick out and end up as lunch.
    - Camouflage
    - Being black against black bark keeps you alive.
    - Predation falls mainly on the peppered form.
    - White wings were a death sentence on grimy trunks.
  said: The pale moths were eaten by birds more often.
  asides: [In clean woods the birds took the dark ones., No moth changed its own colour., The colour is inherited.]
  retractions:
    - Predators showed no preference between the two forms.
    - Except that this never happened.
    - It was mostly the black ones that got picked off.
    - Cross that out.
  wrong: [Soot stained their wings., Moths like the dark., Birds ate more of the dark moths.]
- question: Why is power sent over long distances at high voltage?
  claim: Less energy is lost as heat.
  phrasings: ["The current is smaller, so the cables waste less.", Transmission is more efficient.]
  reworded:
    - The wires will stay cooler.
    - I squared R
    - More of what was generated reached the town.
    - So that we aren't warming the birds' feet.
    - It keeps dissipation down.
  said: It means less energy is wasted as heat.
  asides: [At low voltage the losses would be large., It is not safe for homes., Transformers step it down again.]
  retractions:
    - The cables get hotter this way, though, and waste more.
    - I now see that this is wrong.
    - The losses come out identical at any voltage.
    - Delete the above.
  wrong: [Electricity travels faster., More energy is lost as heat., Pylons are tall.]
- question: Why does a trial use a placebo group?
  claim: Expectation alone can make patients feel better.
  phrasings: [Believing in a treatment has an effect., It separates the drug's effect from that of belief.]
  reworded:
    - People will perk up on a sugar pill.
    - Mind over matter
    - Some of the gain was only hope, and that has to be subtracted.
    - To control for suggestion.
    - Just being treated helps, whatever is in the tablet.
  said: Patients can improve just because they expect to.
  asides: [The doctors should not know who gets what., A placebo has no active ingredient., The groups are chosen at random.]
  retractions:
    - What they believe makes no difference to how they feel.
    - That idea has been debunked.
    - Only real chemistry ever brings any relief.
    - Hang on, I don't mean that.
  wrong: [Placebos are cheaper., To make the trial larger., Expectation has no effect.]
- question: What is the trouble with a model that has far too many parameters?
  claim: It fits the noise in the training data.
  phrasings: [It overfits., It does badly on new data.]
  reworded:
    - It will learn the examples by heart.
    - High variance
    - It chased every random wiggle.
    - Great on what it has seen, hopeless on what it hasn't.
    - It mistakes flukes for patterns.
  said: It ends up fitting the noise in the training set.
  asides: [A very small model does not fit even the signal., More data helps., The training error is no guide.]
  retractions:
    - Random quirks in the sample are ignored by it entirely.
    - Well, not really.
    - In truth it captures the real pattern and nothing else.
    - So goes a common misunderstanding.
  wrong: [It underfits., It needs a licence., It is too simple.]
- question: Why does the Moon show phases?
  claim: We see different parts of its sunlit half.
  phrasings: [Our view of the lit side changes as it orbits., "The angle between the Sun, Moon and Earth changes."]
  reworded:
    - As it goes round, more or less of its daytime will face us.
    - Viewing geometry
    - It was lit from the side, then the front, then behind.
    - Like walking round a ball with a lamp on it.
    - The bright hemisphere turns toward us and away.
  said: We see varying amounts of the half that the Sun lights.
  asides: [The Earth's shadow has nothing to do with it., It makes no light of its own., The cycle takes about a month.]
  retractions:
    - The portion of the bright side in view is always the same.
    - That is not it, sorry.
    - Rather, it is our planet's shadow that does it.
    - I have changed my mind about this.
  wrong: [The Earth's shadow covers it., Clouds hide it., The Moon changes size.]
- question: Why does a country gain from trade even if it is better at making everything?
  claim: It specialises where its opportunity cost is lowest.
  phrasings: [It follows its comparative advantage., It makes what it is relatively best at.]
  reworded:
    - It will stick to whatever means giving up least.
    - Ricardo's argument about relative costs
    - The lawyer who types fastest still hired a typist, as her hour was worth more in court.
    - It can focus on where its lead is biggest.
    - Its workers are freed for their most valuable use.
  said: It concentrates on goods with the lowest opportunity cost.
  asides: [Absolute advantage does not matter., Its partner makes the other goods., Not every worker gains.]
  retractions:
    - It picks the goods for which it must give up the most.
    - Which is rubbish, by the way.
    - Still, it goes on making a bit of everything just as before.
    - I retract that.
  wrong: [It charges tariffs., It has more gold., It stops trading.]
- question: Why are passwords salted before they are hashed?
  claim: Precomputed tables become useless.
  phrasings: [Rainbow tables do not work., Each password must be attacked separately.]
  reworded:
    - A thief will have to start from scratch for every account.
    - No lookup shortcuts
    - Work done in advance went to waste.
    - You can't just search for the digest in a ready-made list.
    - It stops one effort from paying off across all users.
  said: It makes precomputed hash tables useless.
  asides: [Without a salt such tables work well., The salt is not secret., A slow hash is still needed.]
  retractions:
    - A ready-made list of digests cracks them as easily as ever.
    - Though that is incorrect.
    - Rainbow lookups remain perfectly effective.
    - Let me withdraw that.
  wrong: [It makes hashing faster., It encrypts the password., It shortens the password.]
- question: Why do you breathe faster when you run?
  claim: The muscles need more oxygen.
  phrasings: [Respiration in the muscles speeds up., The body's demand for oxygen rises.]
  reworded:
    - Your legs will be burning through O2.
    - Aerobic demand
    - The working tissue was crying out for air.
    - To keep the mitochondria supplied.
    - You have to feed the extra combustion of glucose.
  said: Your muscles require extra oxygen.
  asides: [At rest they need less., The lungs have no muscle of their own., Carbon dioxide has to be removed too.]
  retractions:
    - The legs use the same amount of O2 as when sitting.
    - No idea why I wrote that, it's false.
    - Their demand for air drops during exercise.
    - That used to be my view.
  wrong: [The air is thinner., The muscles need less oxygen., Running is fun.]
- question: Why does a ship made of steel float?
  claim: It displaces its own weight of water.
  phrasings: [The upthrust equals its weight., Its average density is less than that of water.]
  reworded:
    - The hull will shove aside as many tonnes of sea as it has itself.
    - Archimedes
    - Being mostly air, it was lighter than the same bulk of ocean.
    - Buoyancy balances gravity.
    - The sea pushes up as hard as the ship pushes down.
  said: The water that it displaces weighs as much as it does.
  asides: [A solid block of steel does not float., It sits lower when loaded., Fresh water gives less lift.]
  retractions:
    - The hull pushes no sea aside at all.
    - Apologies, that's an error.
    - The amount moved is far lighter than the vessel, however.
    - I was told this, but I reject it.
  wrong: [Steel is lighter than water., The engines hold it up., It is painted.]
- question: What does the separation of powers achieve?
  claim: Each branch limits the others.
  phrasings: [There are checks and balances., No one body holds all the power.]
  reworded:
    - Judges will be able to rein in ministers, and so on all round.
    - Mutual restraint
    - Ambition was made to counteract ambition.
    - Nobody gets to be a tyrant, as someone else can always say no.
    - They keep an eye on one another.
  said: The branches each hold the others in check.
  asides: [A dictatorship has no such limits., It does not make government quick., Montesquieu argued for it.]
  retractions:
    - Courts, parliament and ministers can all do as they please, unhindered.
    - Or rather they don't.
    - None of them has any hold over the rest.
    - This is a mistake on my part.
  wrong: [It lowers taxes., The president controls everything., It makes elections cheaper.]
- question: Why does food keep longer in a fridge?
  claim: Bacteria grow more slowly in the cold.
  phrasings: [Cold slows microbes down., The enzymes that spoil food work more slowly.]
  reworded:
    - The bugs will take ages to multiply.
    - Sluggish microbial metabolism
    - Whatever rots it was put into slow motion.
    - Doubling time goes from minutes to days.
    - Germs like it warm.
  said: The cold slows the growth of bacteria.
  asides: [It does not kill them., On the counter they grow quickly., A freezer stops them altogether.]
  retractions:
    - Germs multiply fastest when chilled.
    - Sorry, ignore that.
    - Temperature makes no odds to a microbe, though.
    - But that's an old wives' tale.
  wrong: [The fridge is dark., Bacteria grow faster in the cold., The door is heavy.]
- question: Why does a siren sound lower once the ambulance has passed?
  claim: The waves are stretched out.
  phrasings: [The wavelength is longer., Fewer waves reach you each second.]
  reworded:
    - Each crest will have further to come than the last.
    - Doppler shift
    - The peaks arrived less often.
    - It is running away from its own sound, spacing it out.
    - The gaps between compressions widen.
  said: The sound waves get stretched.
  asides: [On the approach they are squeezed together., The driver hears no change., The speed of sound stays the same.]
  retractions:
    - Behind the vehicle the crests are bunched closer.
    - Nope.
    - Their spacing is unchanged, to be exact.
    - I wrote that before I understood it, and it's wrong.
  wrong: [The driver turns it down., The waves are compressed., The siren is tired.]
