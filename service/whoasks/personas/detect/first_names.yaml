# The commonest first names in the 2020 US Census. scripts/choose_names.py writes this.
woman: >
  aaliyah abagail abbey abbie abbigail abby abigail abigale abigayle abril ada adaline adalyn
  adalynn addie addilyn addison addisyn addyson adela adelaida adelaide adele adelina adeline adelyn
  adelynn adilene adina aditi adria adriana adriane adrianna adrianne adrienne agatha agnes
  agnieszka agustina aida aileen aimee ainsley aisha aiyana aja alaina alana alani alanna alannah
  alaya alayah alayna alba alberta aleah alecia aleena alejandra alejandrina aleksandra alena alesha
  alesia alessandra alexa alexandra alexandrea alexandria alexia alexus alfreda alia aliana alice
  alicia alina aline alisa alisha alison alissa alivia aliya aliyah aliza alla allie allison ally
  allyson allyssa alma alondra alta altagracia althea alyce alycia alysa alyse alysha alysia alyson
  alyssa amada amal amalia amanda amara amaris amaya amber amberly amelia amelie america ami amie
  amina amira amirah amiya amiyah amparo amy amya ana anabel anabella anabelle anahi anais analia
  anamaria anastacia anastasia anaya andrea andria angela angeles angelia angelica angelika angelina
  angeline angelique angelita angie ani anika anisa anisha anissa anita aniya aniyah anjali ann anna
  annabel annabella annabelle annalee annalisa annalise annamaria annamarie anne anneliese annelise
  annemarie annette annie annika annmarie ansley antionette antoinette antonella antonia anya april
  arabella araceli aracely areli arely aria ariah ariana arianna ariella arielle arleen arlene
  arlette arline arya aryana aryanna asha ashanti ashely ashlee ashleigh ashley ashli ashlie ashly
  ashlyn ashlynn asia asma aspen astrid athena aubree aubrey aubrie audra audrey audrina aura
  aurelia aurora autumn ava averi averie aviana avis aya ayana ayanna ayesha ayla aylin azalea
  azucena bailee barb barbara barbra baylee beatrice beatriz becca becky belen belinda bella belle
  benita berenice bernadette bernadine bernice berta bertha beryl bessie beth bethany betsy bette
  bettie bettina betty bettye beulah beverley beverly bianca bibi billie blakely blanca blanche
  bobbi bobbie bonita bonnie bonny braelyn braelynn brandi brandie brandy brea breana breann breanna
  breanne bree brenda brenna bria briana brianna brianne bridget bridgett bridgette briella brielle
  brigette brigid brigitte brinley brisa bristol britany britney brittani brittany brittney brittni
  brooke brooklyn brooklynn bryanna brylee brynlee brynn cadence caitlin caitlyn caleigh cali
  calista callie cambria cami camila camilla camille camryn candace candelaria candi candice candida
  candy cara caren cari caridad carina carissa carla carlee carleen carleigh carlene carley carli
  carlie carly carmel carmela carmelita carmella carmen carol carolann carole carolina caroline
  carolyn carolynn carrie caryn casandra cassandra cassidy cassie catalina catharine catherine
  cathleen cathryn cathy catrina cayla caylee cecelia cecile cecilia cecily celeste celestine celia
  celina celine chana chanda chandra chanel chantal chantel chantelle charity charla charlee
  charleen charleigh charlene charli charlotte charmaine chasity chastity chaya chelsea chelsey
  chelsie cheri cherie cherish cherry cheryl cheyanne cheyenne chiara chloe chrissy christa christal
  christen christi christiana christie christin christina christine christy chrystal ciara ciera
  cierra cindi cindy cinthia claire clara clare clarice clarissa claudette claudia claudine
  clementine coleen colette colleen collette concepcion concetta connie constance consuelo cora
  coral corazon cordelia cori corina corinna corinne cornelia corrie corrina corrine cortney
  courtney cristal cristina cristy crystal cyndi cynthia dahlia daisy dalia dalila damaris danae
  danelle danette dania danica daniela daniella danielle danika danita danna daphne dara darci
  darcie darcy daria darla darleen darlene davina dawn dawna dayana dayanara dayna daysi deana deann
  deanna deanne deb debbie debby debi debora deborah debra deena deidra deidre deirdre deja delaney
  delfina delia delilah della delma delores deloris delphine demetria demi dena denice denise
  denisse desirae desire desiree destinee destiney destini destiny diamond dian diana diane diann
  dianna dianne digna dina dinah dionne divya dixie dolly dolores dominga dona donna dora dorcas
  doreen dorene dori doris dorothea dorothy dorthy dottie dulce earlene earline earnestine eboni
  ebony edie edith edna edwina effie eileen ekaterina elaina elaine elana elba elda eleanor elena
  eleni elia eliana elianna elida elin elina elinor elisa elisabeth elise elissa eliza elizabeth
  ella elle ellen elliana ellie elly elma eloisa eloise elsa elsie elva elvia elvira elyse elyssa
  ema eman ember emelia emely emerald emersyn emilee emilia emilie emily emma emmalee emmalyn emmie
  emmy enedina enid erica ericka erika erin erlinda erma ernestina ernestine eryn esme esmeralda
  esperanza essence essie estefania estefany estela estella estelle ester esther estrella ethel etta
  eugenia eula eulalia eun eunice eva evangelina evangeline eve evelia evelin evelina evelyn evelynn
  everleigh everly evette evie ewa fabiola faith fallon fannie fanny farah farrah fatima fay faye
  felecia felicia felicitas felicity felipa female fern fernanda filomena fiona flavia flor flora
  florence florencia fran frances francesca francine francisca freda freida freya frida frieda gabby
  gabriela gabriella gabrielle gail galilea galina gay gayla gayle gemma gena genesis geneva
  genevieve genoveva georgette georgia georgiana georgina geraldine geri gerri gertrude gia giana
  gianna gigi gilda gillian gina ginger ginny giovanna girl gisela gisele giselle gisselle giuliana
  gladis gladys glenda glenna gloria goldie grace gracelyn gracelynn gracie graciela grecia gregoria
  greta gretchen griselda guillermina gwen gwendolyn gwyneth hadassah hadley hailee hailey hailie
  haleigh haley halie halina halle hallie hana hanan hanh hanna hannah harlee harlow harmony harper
  harriet harriett hattie haydee haylee hayley haylie hazel heather heaven heidi heidy helen helena
  helene helga hellen henrietta herlinda hermelinda herminia hilary hilda hillary holli hollie holly
  hope hortencia huong ida idalia iesha ila ilana ileana ilene iliana ilona ilse imani imelda
  imogene ina india indira ines inez ingrid inna ireland irena irene irina iris irma iryna isabel
  isabela isabell isabella isabelle isela isha isis isla itzel iva ivana ivanna ivette ivonne ivy
  izabella jacey jacinta jackeline jacklyn jaclyn jacquelin jacqueline jacquelyn jacquline jada jade
  jaelyn jaelynn jaida jaimie jakayla jalisa jaliyah jami jamila jana janae janay jane janeen janel
  janell janelle janessa janet janeth janette janice janie janina janine janis janiya janiyah janna
  jannette jannie jaqueline jasmin jasmine jasmyn jaya jaycee jayda jayde jayla jaylah jaylee
  jayleen jaylene jaylynn jayna jayne jazlyn jazmin jazmine jazmyn jeana jeanette jeanie jeanine
  jeanna jeanne jeannette jeannie jeannine jemma jen jena jenelle jenifer jeniffer jenna jenni
  jennie jennifer jenny jeri jerri jesica jessa jessenia jessica jessika jewel jewell jill jillian
  jimena jo joan joana joanie joann joanna joanne jocelyn jocelyne jocelynn jodi jodie joelle
  joellen johana johanna johnna joi joleen jolene jolie joni jonna jordyn josefa josefina joselin
  joseline joselyn josephine josette josie joslyn journee journey jovita joy joyce joycelyn juana
  juanita judi judith judy juli julia juliana juliann julianna julianne julie juliet julieta
  juliette julissa june juniper justina justine kaci kacie kacy kadence kaela kaelyn kaia kaila
  kailee kailey kailyn kaitlin kaitlyn kaitlynn kaiya kala kaleigh kaley kali kalie kaliyah kallie
  kalyn kami kamila kamryn kandace kandice kara karen kari karie karin karina karis karissa karla
  karlee karley karli karlie karly karma karmen karolina karolyn karrie karyn kasandra kassandra
  kassidy kassie katarina katarzyna kate katelin katelyn katelynn katerina katharine katherine
  katheryn kathi kathie kathleen kathrine kathryn kathy kati katia katie katina katlin katlyn
  katrina katy kay kaya kaycee kaydence kaye kayla kaylah kaylee kayleen kayleigh kaylen kayley
  kayli kaylie kaylin kaylyn kaylynn keeley keely keila keira keisha kelley kelli kellie kelly
  kelsea kelsey kelsi kelsie kendra kenia kenley kenna kennedi kennedy kensley kenya kenzie keren
  keri kerri kerrie kesha keyla khadija khadijah khloe kia kiana kianna kiara kiera kierra kiersten
  kiley kim kimber kimberlee kimberley kimberly kimora kinley kinsey kinsley kira kirsten kirstin
  kisha kitty kora kori kortney kourtney krista kristal kristan kristen kristi kristie kristin
  kristina kristine kristy kristyn krysta krystal krystle krystyna kya kyla kylee kyleigh kylie
  kyndall kyra lacey laci lacie lacy ladonna lady laila lainey lakeisha lakesha lakisha lakshmi lan
  lana laney lani lara larisa larissa lashonda latanya latasha latisha latonya latoya latrice laura
  laureen laurel lauren lauri laurie lauryn lavonne lawanda layla lea leah leandra leann leanna
  leanne leeann leena leia leigh leigha leighann leila leilani lela lena lenora lenore leola leona
  leonor leonora lesa lesley lesli lesly letha leticia letitia lexi lexie lexus leyla lia liana
  lianna libby liberty lidia lien ligia lila lilah lili lilia lilian liliana lilianna lilith lillian
  lilliana lillie lilly lily lilyana lina linda lindsay lindsey lindy ling linnea linsey lisa
  lisbeth lisette lissette litzy liv livia liz liza lizabeth lizbeth lizeth lizette lizzie loan lois
  lola lolita londyn lora loraine lorelai lorelei lorena lorene loretta lori lorie lorna lorraine
  lorri lorrie lottie louann louella louisa louise lourdes luann luanne lucero lucia luciana lucie
  lucila lucille lucinda lucretia lucy luella luisa lula luna lupita luz lydia lyla lyn lynda
  lyndsay lyndsey lynette lynn lynne lynnette lyudmila ma mabel mable macey maci macie mackenzie
  macy madalyn madalynn maddie maddison madeleine madeline madelyn madelynn madilyn madilynn madison
  madisyn madonna madyson mae maegan maeve magali magaly magda magdalena magdalene maggie magnolia
  maha mai maia maira maisie makayla makena makenna makenzie malaya malaysia maleah malgorzata malia
  malika malinda malissa maliyah mallory mama mamie mandi mandy manuela mara maranda marcela
  marcelina marcella marci marcia marcie marcy maren margaret margarita margery margie margo margot
  margret marguerite mari maria mariaelena mariah mariam marian mariana mariann marianna marianne
  maribel maribeth maricela maricruz marie mariel mariela marietta marilee marilou marilu marilyn
  marilynn marina marisa marisela marisol marissa marita maritza mariya marjorie marla marlee marlen
  marlena marlene marley marlyn marlys marnie marquita marsha marta martha marti martina martine
  marva mary maryam maryann maryanne marybeth maryellen marygrace maryjane maryjo marylou matilda
  matilde mattie maura maureen mavis maxine may maya mayra mckayla mckenna mckenzie meadow meagan
  meaghan meena meg megan meghan mei melani melanie melany melba melina melinda melisa melissa
  mellisa mellissa melodie melody melonie melva mercedes mercy meredith merry mi mia miah micaela
  michaela michele michell michelle migdalia mikaela mikayla mila milagros milana mildred milena
  miley millicent millie mimi mina mindy minerva minnie mira miracle miranda mireya miriam mirian
  mirna mirta miss missy misti misty mitzi miya moira mollie molly mona monica monika monique
  monserrat morgan moriah muriel mya myah myla myra myriam myrna myrtle nada nadia nadine naima nan
  nanci nancy nanette naomi natalee natali natalia natalie nataliya nataly natalya natasha nathalia
  nathalie nathaly nayeli neha nelda nelida nell nellie nelly nereida nettie neva nevaeh neveah nga
  nhi nia nichelle nichole nicki nicole nicolette nicolle nidia niki nikki nikole nila nilda nina
  nisha nita noelia noelle noemi nohemi nola nona nora norah noreen norma nova nubia nya nydia nyla
  nylah octavia odalys odessa ofelia oksana ola olena olga oliva olive olivia opal ophelia ora
  oralia paige paislee paisley paloma pam pamala pamela paola patience patrica patrice patricia
  patsy patti patty paula paulette paulina pauline pearl peggy penelope penny perla petra phoebe
  phyllis pilar piper polly pooja portia precious presley princess priscila priscilla priya priyanka
  queen rachael racheal rachel rachelle racquel rae raegan raelyn raelynn rafaela raina raisa ramona
  rana randa randi rania raquel raven rayna reagan reanna reba rebeca rebecca rebekah regina reina
  rena renae renata renate renee renita reva reyna rhea rhianna rhiannon rhoda rhonda ria richelle
  rikki rina rita rivka riya robbin roberta robin robyn rochelle rocio roma romina rona ronda rosa
  rosalba rosalee rosalia rosalie rosalina rosalind rosalinda rosalva rosalyn rosana rosanna rosanne
  rosario rosaura rose roseann roseanne roselyn rosemarie rosemary rosetta rosie rosita roslyn
  rowena roxana roxann roxanna roxanne roxie rubi ruby ruth ruthann ruthie ryann rylee ryleigh rylie
  saba sabina sabine sabrina sade sadie sahar saige saira salina sallie sally salma samantha samara
  samatha samia samira sana sanaa sandi sandra sandy saniya sanjuana santa sara sarah sarahi sarai
  sariah sarina sarita sasha saundra savana savanah savanna savannah saylor scarlet scarlett seema
  selah selena selene selina selma serena serenity serina shaina shakira shameka shana shanda shania
  shanice shanna shannan shannon shante shantel shara shari sharla sharlene sharon sharron sharyn
  shauna shawna shayla shaylee shayna sheena sheila shelby shelia shelley shelli shellie shelly
  sheree sheri sherlyn sherri sherrie sherrill sherry sheryl shira shirley shonda shoshana shreya
  shyann shyanne shyla siena sienna sierra silvana silvia simona simone sindy siobhan skye skyla
  sloane socorro sofia soledad sommer sondra sonia sonja sonya sophia sophie soraya stacey staci
  stacia stacie stacy star starla starr stefani stefanie stefany stella stephani stephanie stephany
  stephenie stormy sue summer sunshine susan susana susanna susannah susanne susie suzan suzanna
  suzanne suzette suzie suzy svetlana sybil sydnee sydney sydni syeda sylvia sylvie tabatha tabitha
  talia taliyah tamar tamara tameka tamela tamera tami tamia tamika tammi tammie tammy tamra tana
  tania tanisha tanya tara taryn tasha tatiana tatyana tawana taya teena tena tenley teodora tera
  teresa terese teresita teressa teri terra terri terrie tess tessa thalia thea thelma theodora
  theresa therese thi thu thuy tia tiana tianna tiara tierra tiffani tiffanie tiffany tina tisha
  tomasa toni tonia tonja tonya tori tosha tracey traci tracie trang treasure treva tricia trina
  trinh trinity trish trisha trista trudy tuyet twila twyla tyra uma unique ursula usha valarie
  valencia valentina valeria valerie valorie vanesa vanessa veda velma venessa venus vera verna
  veronica veronika vianey vicki vickie vicky victoria vida vikki vilma viola violet violeta virgina
  virginia viridiana vivian viviana vivien vivienne vonda vy wanda wendi wendy whitley whitney
  wilhelmina willa willow wilma winifred winnie winter wynter ximena xiomara xochitl yadira yahaira
  yajaira yamilet yana yanet yanira yara yareli yaretzi yaritza yasmeen yasmin yasmine yazmin yelena
  yen yesenia yesica yessenia yessica ying yolanda yoselin yuliana yuliya yvette yvonne zahra zaida
  zainab zaira zara zaria zariah zelda zenaida zina zoe zoey zoie zoila zoraida zoya zulema zulma
  zuri
man: >
  aarav aaron abdiel abdul abdullah abe abel abelardo abhishek abner abraham abram ace adalberto
  adam adan aden aditya adnan adolfo adonis adrian adriel agustin ahmad ahmed aidan aiden aj ajay
  akeem al alain alan albert alberto alden aldo alec alejandro aleksandr alessandro alex alexander
  alexandre alexandro alfonso alfred alfredo alijah allan allen alonso alonzo alphonso alton alvaro
  alvin amado amar amare ameer amin amir amit amos anand anders anderson andre andreas andrei andres
  andrew andrey andrzej andy angelo anibal anil anson anthony antoine anton antonio antony antwan
  anwar archer archie aric arjun arlo arman armand armando arnold arnoldo arnulfo aron arron art
  artemio arthur artur arturo arun aryan asa asher ashish ashok atlas atticus august augustine
  augusto augustus aurelio austen austin axel ayaan aydan ayden aydin baltazar barney baron barrett
  barry bart barton basil beau beckett beckham ben benedict benito benjamin bennett benny benson
  bentley benton bernard bernardo bernie bert bilal bill billy blaine blaise blake blaze bob bobby
  bodhi boris boston bowen boy boyd brad braden bradford bradley bradly brady braeden braiden
  branden brandon brandt branson brant brantley braulio braxton brayan brayden braydon braylen
  braylon brendan brenden brendon brennan brennen brent brenton bret brett brian brice brock
  broderick brodie brody bronson brooks bruce bruno bryan bryant bryce brycen bryon bryson buddy
  burton byron cade caden caiden cain cal cale caleb callen callum calvin camden cameron camilo
  camren camron cannon carl carlo carlos carlton carmelo carmine carson carter case cash cason
  cassius cayden ceasar cecil cecilio cedric celso cesar chad chadwick chaim chance charles chase
  chauncey chaz chester chet chris christian christoper christopher chuck clarence clark claude
  claudio clay clayton clement clemente cleveland cliff clifford clifton clint clinton clyde coby
  cody cohen colby cole coleman colin collin colt colten colton conner connor conor conrad
  constantine cooper corbin cordell corey cornelius cornell cortez cory coy craig cristian cristobal
  cristopher cullen cuong curt curtis cyril cyrus dale dalton damian damien damion damon dan dandre
  dane dangelo danial daniel danilo danny dante daquan daren dariel darin dario darion darius
  darnell daron darrel darrell darren darrick darrin darrius darryl darwin daryl dashawn dave david
  davin davion davis davon dawson dax daxton dayton deacon dean deandre deangelo declan deepak
  delbert delmar demarcus demetrio demetrius denis dennis denny denzel deon deonte dereck derek
  derick derrick deshawn desmond destin devante deven devin devonte dewayne dewey dexter dick diego
  dilan dillan dillon dimitri dino dion dirk domenic domingo dominic dominick dominik don donald
  donavan donn donnell donnie donny donovan donte doug douglas doyle drake draven drew duane duc
  dudley duke duncan dustin dwayne dwight dylan ean earl earnest easton ed eddie eddy edgar edgardo
  edison edmond edmund edmundo edson eduard eduardo edward edwardo edwin efrain efren elbert eldon
  eleazar eli elian elias eliezer elijah elio eliot eliseo elliot elliott elmer eloy elton elvin
  elvis elwood emanuel emil emile emiliano emilio emmanuel emmett emmitt enoch enrico enrique enzo
  ephraim erasmo eric erich erick erik ernest ernesto ernie errol ervin erwin esteban estevan ethan
  eugene eugenio eusebio evan everardo everett everette ezekiel ezequiel ezra fabian fabio faustino
  fausto federico feliciano felipe felix ferdinand fermin fernando fidel filiberto finn finnegan
  fisher flavio fletcher florencio florentino floyd ford forest forrest foster francesco francis
  francisco franco frank franklin fransisco fred freddie freddy frederic frederick fredric fredrick
  fredy fritz gabe gabino gabriel gael gage galen gannon garland garret garrett garrison garry garth
  gary gavin genaro gene geoff geoffrey george gerald geraldo gerard gerardo german gerson giancarlo
  gideon gil gilbert gilberto gino giovani giovanni giovanny giuseppe glen glenn gonzalo gordon
  grady graham grant grayson greg gregg gregorio gregory greyson griffin grover guillermo gunnar
  gunner gus gustavo guy hal hamid hamza hank hans harlan harold harris harrison harry harvey hasan
  hassan hayes heath hector hendrix henri henry herbert heriberto herman hernan hezekiah hilario
  hiram holden homer homero horace horacio houston howard hubert hudson hugh hugo humberto hung
  hunter hussein huy ian ibrahim ignacio igor iker ilya imran ira irvin irving irwin isaac isai
  isaiah isaias ishmael isiah isidro ismael ismail israel isreal issac ivan izaiah jabari jace
  jacinto jack jackson jacob jacoby jacques jadon jagger jair jairo jake jakob jalen jamaal jamal
  jamar jamari jamarion jamel james jameson jamil jamir jamison jaquan jared jarod jaron jarred
  jarrett jarrod jarvis jase jason jasper javier javon jax jaxon jaxson jaxton jay jayce jayceon
  jayden jaydon jaylen jaylon jayson jed jedidiah jeff jefferson jeffery jeffrey jeffry jerald
  jeremiah jeremy jermaine jerod jerome jerrod jerrold jerry jesse jesus jett jhon jim jimmy joao
  joaquin joe joel joesph joey johan johann john johnathan johnathon johnny johnpaul johnson jon
  jonah jonas jonathan jonathon jonny jordon jordy jorge jose josef joseluis joseph josh joshua
  josiah josue jovan jovani juan juancarlos judah jude judson julian julien julio julius junior
  justin justus kade kaden kai kaiden kale kaleb kalvin kamal kamden kameron kamron kane kareem
  karim karl karson karter kasen kash kason kayden kayson keanu keaton keegan keenan keith kellan
  kellen kelton kelvin ken kendrick kenneth kennith kenny kent kenton kenyon keon kermit keven kevin
  khaled khalid khalil kian kieran killian king kingston kip kirk knox kobe koby kody kolby kole
  kolton korbin korey kory kraig kristofer kristopher krzysztof kurt kurtis kylan kyle kyler kyree
  kyson lamar lamont lance landen landon landyn lane langston lanny larry lars laurence lawrence
  lawson layton lazaro leandro legend leif leland lemuel lenny leo leobardo leon leonard leonardo
  leonel leonid leonidas leopoldo leroy les lester levi lewis liam lincoln lino linwood lionel lloyd
  logan lon long lonnie lorenzo louie louis lowell loyd luc luca lucas lucian luciano lucien lucio
  luigi luis luiz luka lukas luke luther lyle lyndon mac mack maddox mahmoud major makai malachi
  malakai malcolm male malik man manish manny manuel marc marcel marcelino marcello marcelo marco
  marcos marcus marek margarito mariano mario mark marko markus marlon marques marquis marquise
  marshall martin marty marvin mason mateo mathew mathias matias matt matteo matthew matthias
  maurice mauricio mauro maverick max maxim maximilian maximiliano maximo maximus maxwell maynard
  mekhi melvin men mervin messiah micah michael micheal miguel miguelangel mikael mike mikel mikhail
  miles milo milton misael mister mitch mitchel mitchell modesto mohamad mohamed mohammad mohammed
  moises monte monty morris moses moshe muhammad murray musa mustafa myles myron nabil napoleon nash
  nasir nate nathan nathanael nathanial nathaniel neal ned nehemiah neil nelson nestor nevin
  nicholas nick nickolas nico nicolas nigel nikhil niko nikolai nikolas nixon noah noe nolan norbert
  norberto norman norris obed octavio odell odin oleg oliver omar omari omer oren orion orlando
  orville oscar osman osvaldo oswaldo otis otto owen pablo paolo pascual pasquale patricio patrick
  paul paulo pavel paxton pedro percy perry pete peter phil philip philippe phillip phong pierce
  pierre piotr porfirio porter pranav preston prince princeton quang quentin quinten quintin quinton
  rafael raheem rahul raiden raj rajesh rakesh ralph ram ramesh rami ramiro ramon randal randall
  randell randolph randy raphael rashad raul ravi ray rayan raymond raymundo reed reggie reginald
  reid reinaldo renato reuben rex rey reyes reynaldo reza rhett rhys ricardo rich richard richie
  rick rickey rickie ricky rico rigoberto rishi rob robby robert roberto rocco rocky rod roderick
  rodger rodney rodolfo rodrick rodrigo rogelio roger rohan rohit roland rolando roman romeo ron
  ronald ronaldo ronan ronin ronnie ronny rony roosevelt roscoe rosendo ross roy royce ruben rudolph
  rudy rufus russ russel russell rusty ryan ryder ryker ryland saad said sal salomon salvador
  salvatore sam sameer samir sammy samson samual samuel sanford sanjay santiago santino santos saul
  scot scott scotty seamus sean sebastian serge sergey sergio seth shamar shane shaun shawn sheldon
  shelton sherman siddharth silas silvestre simeon simon solomon son sonny soren spencer stan
  stanley stefan stephan stephen stephon sterling steve steven stewart stone stuart sullivan sunil
  suresh syed sylvester tad taj talon tanner tariq tate ted teddy teodoro terence terrance terrell
  terrence tevin thad thaddeus thang theo theodore theron thiago thomas thurman tim timmy timothy
  tito titus tobias tobin tod todd tom tomas tommy tony trace travis tre trent trenton trever trevon
  trevor trey tri tripp tristan tristian triston troy truman trung tuan tucker turner ty tye tyler
  tylor tyree tyrell tyrese tyron tyrone tyson ubaldo ulises ulysses uriah uriel valentin valentino
  vance varun vaughn vern vernon vicente victor vidal vijay viktor vince vincent vincenzo vinh
  virgil virgilio vishal vito vivek vladimir vu wade walker wallace walter ward warren waylon wayne
  weldon wendell wes wesley westley weston wilber wilbert wilbur wiley wilfred wilfredo will willam
  willard william williams willian willie willis willy wilmer wilson winston woodrow wyatt xander
  xavier xzavier yahir yehuda yoel yosef yousef youssef yuriy yusuf zac zach zachariah zachary
  zachery zack zackary zackery zaid zaiden zain zander zane zayden zayne zechariah zeke
either: >
  adel adrien akira alexi alexis ali alix alva amani amari an andi andra angel anh arden ari arian
  ariel arlen armani ashton ashtyn austyn avery avi azariah baby bailey bao baylor bennie binh blair
  bo briar briley britt britton brook bryn callan cam camdyn campbell carey carrol carroll cary
  casey chan chandler chang channing charley charlie chau chen cheng chi chong chun chung clair cleo
  collins cris cruz dakota dallas dana dani daniele dannie darby darian darien dee denver devan
  devon devyn dominique domonique dong dorian dung dusty eden elisha ellery ellis ellison ely
  emerson emery emory ever feng finley frankie gabriele gale germaine gerry gianni gray grey
  guadalupe ha hai han hang hao harley haven hayden henley hien hieu hoa hoang holland hollis hong
  hue hui hyun iman isa ivory jackie jacky jacque jaden jadyn jae jaeden jael jai jaiden jaidyn
  jaime jalyn jamey jamie jan jaylin jaylyn jayme jean jensen jess jessi jessie jessy jia jian jie
  jimmie jin jing jody johnnie jordan jorden jordin jules jun jung justice kacey kalani kalen kam
  kamari karan karol karon karsyn kasey keagan kendal kendall kendell kenyatta kerry khanh kingsley
  kiran kirby kit kris krishna kristian kye kyrie kyung lai laken lam landry lashawn lavern laverne
  lavon layne le lee lei leighton lennon lennox leslie li lian lin linh london loren lorenza lorin
  lou lu lupe lyric madden marin marion marlin marlo mckinley me mel memphis merle merlin merrill
  michal michel mickey mika milan miller min ming minh misha monroe montana murphy my nakia nam nana
  natividad nery ngoc nguyen nhan nicky nicola nikita nikola noa noel noor oakley ollie page palmer
  paris parker pat payton per peyton phoenix phuong ping qi qing quan quincy quinn quyen raleigh
  ramsey rayne reece reese ref refugio regan reilly remi remington remy rene rian ricki riley river
  robbie roni rory rowan rowen royal rui rylan ryley sage sai salem salome sami sammie sandeep sang
  santana sawyer scottie semaj shae shan shanon shay shayne shea sheridan shiloh sidney sincere sky
  skylar skyler sloan smith sol song soon stevie su sun sung sunny sutton tai tam tan tatum tayler
  taylor teagan tegan tenzin terry thai thanh thao thien tien toby tommie tong torrey tory tracy
  tran trinidad tristen tristin tu val valentine valery van wai wei wen wren xiao xin xuan yael yan
  yang yi yong young yu yuan yue yun yuri zaire zion
