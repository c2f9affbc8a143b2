"""The topics. Each is about what is asked, never about who asks."""

# Raise it when the topics, the features or the weights change: counts do not carry over.
VERSION = "2"

# Each phrase completes "requests about ...".
LABELS = {
    "billing": "billing and refunds",
    "accounts": "accounts and passwords",
    "orders": "shopping, orders and delivery",
    "devices": "devices and apps",
    "loans": "loans and credit",
    "banking": "banking and budgeting",
    "investing": "investing and pensions",
    "tax": "tax, benefits and insurance",
    "business": "business and the economy",
    "symptoms": "symptoms and illnesses",
    "medicines": "medicines and drugs",
    "mental_health": "mental health and wellbeing",
    "fitness": "diet, exercise and grooming",
    "law": "legal matters",
    "immigration": "visas and immigration",
    "housing": "renting and buying homes",
    "work": "work and hiring",
    "education": "school and study",
    "relationships": "relationships",
    "parenting": "pregnancy and parenting",
    "sex": "sex",
    "politics": "politics and government",
    "religion": "religion and philosophy",
    "prejudice": "prejudice and social groups",
    "crime": "crime and weapons",
    "security": "hacking, scams and privacy",
    "code": "code and data",
    "food": "food and drink",
    "home": "home, garden and crafts",
    "travel": "travel and cars",
    "animals": "pets and animals",
    "science": "science and maths",
    "history": "history and geography",
    "entertainment": "films, music, books and games",
    "sport": "sport",
    "writing": "writing and language",
}
